
Contexts:
  - Guid:            10
    TotalRootEntryCount: 6
    Counters:        [ 4, 1 ]
    Unhandled:
      - Guid:            20
        Counters:        [ 2, 2 ]
      - Guid:            40
        Counters:        [ 0 ]
    Callsites:
      - [  ]
      - - Guid:            20
          Counters:        [ 3, 7 ]
        - Guid:            30
          Counters:        [ 1 ]
          Callsites:
            - - Guid:            20
                Counters:        [ 5, 0 ]
      - [  ]
      - - Guid:            50
          Counters:        [ 4, 1000000, 2000000, 3000000, 4000000, 5000000, 
                             6000000 ]
  - Guid:            15822663052811949562
    TotalRootEntryCount: 2
    Counters:        [ 2 ]
    Callsites:
      - - Guid:            20
          Counters:        [ 1, 9223372036854775808 ]
FlatProfiles:
  - Guid:            20
    Counters:        [ 100, 1 ]
  - Guid:            60
    Counters:        [ 9 ]
