Contexts:
  - Guid: 1
    TotalRootEntryCount: 10
    Counters: [ 10 ]
    Callsites:
      - - Guid: 3
          Counters: [ 10, 9 ]
      - - Guid: 3
          Counters: [ 10, 8 ]
  - Guid: 2
    TotalRootEntryCount: 5
    Counters: [ 5, 0 ]
    Callsites:
      - - Guid: 3
          Counters: [ 5, 0 ]
FlatProfiles:
  - Guid: 3
    Counters: [ 2, 1 ]
