Contexts:
  - Guid: 7941028638151527456 # serve
    TotalRootEntryCount: 1
    Counters: [1]
    Callsites:
      - - Guid: 12498961576944480677 # run
          Counters: [1, 10]
          Callsites:
            - - { Guid: 2016235581341531385, Counters: [8] } # one
              - { Guid: 15370705105321437624, Counters: [2] } # two
      - - Guid: 12498961576944480677 # run
          Counters: [1, 6]
          Callsites:
            - - { Guid: 2016235581341531385, Counters: [1] } # one
              - { Guid: 15370705105321437624, Counters: [5] } # two
