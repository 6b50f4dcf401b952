
- Guid:            1
  Counters:        [ 2, 7 ]
  Callsites:
    - [  ]
    - - Guid:            20
        Counters:        [ 5 ]
      - Guid:            30
        Counters:        [ 2 ]
- Guid:            15822663052811949562
  Counters:        [ 1, 3 ]
  Callsites:
    - - Guid:            20
        Counters:        [ 3 ]
