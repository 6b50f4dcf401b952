--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: loop.c, Line: 2, Column: 27 }
Function:        tiny
Args:
  - Callee:          rarely
    DebugLoc:        { File: loop.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          tiny
    DebugLoc:        { File: loop.c, Line: 2, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: loop.c, Line: 2, Column: 27 }
Function:        tiny
Args:
  - Callee:          rarely
    DebugLoc:        { File: loop.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          tiny
    DebugLoc:        { File: loop.c, Line: 2, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: loop.c, Line: 5, Column: 5 }
Function:        main
Args:
  - Callee:          elsewhere
    DebugLoc:        { File: loop.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          main
    DebugLoc:        { File: loop.c, Line: 3, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: loop.c, Line: 5, Column: 5 }
Function:        main
Args:
  - Callee:          elsewhere
    DebugLoc:        { File: loop.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          main
    DebugLoc:        { File: loop.c, Line: 3, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: loop.c, Line: 6, Column: 25 }
Function:        main
Args:
  - String:          ''''
  - Callee:          tiny
    DebugLoc:        { File: loop.c, Line: 2, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          main
    DebugLoc:        { File: loop.c, Line: 3, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost='
  - Cost:            '-15000'
  - String:          ', threshold='
  - Threshold:       '112'
  - String:          ')'
  - String:          ' at callsite '
  - String:          main
  - String:          ':'
  - Line:            '3'
  - String:          ':'
  - Column:          '25'
  - String:          ';'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: loop.c, Line: 5, Column: 5 }
Function:        main
Hotness:         99998
Args:
  - Callee:          elsewhere
    DebugLoc:        { File: loop.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          main
    DebugLoc:        { File: loop.c, Line: 3, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: loop.c, Line: 2, Column: 27 }
Function:        main
Hotness:         10
Args:
  - Callee:          rarely
    DebugLoc:        { File: loop.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          main
    DebugLoc:        { File: loop.c, Line: 3, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Analysis
Pass:            loop-vectorize
Name:            NoCFGForSelect
DebugLoc:        { File: loop.c, Line: 6, Column: 25 }
Function:        main
Hotness:         10
Args:
  - String:          'loop not vectorized: '
  - String:          Control flow cannot be substituted for a select
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: loop.c, Line: 5, Column: 5 }
Function:        main
Hotness:         100000
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: loop.c, Line: 2, Column: 27 }
Function:        main
Hotness:         10
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: loop.c, Line: 4, Column: 3 }
Function:        main
Hotness:         100000
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: loop.c, Line: 4, Column: 3 }
Function:        main
Hotness:         100000
Args:
  - String:          loop not vectorized
...
