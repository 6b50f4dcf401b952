--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 47, Column: 7 }
Function:        show_level
Args:
  - Callee:          beep
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          show_level
    DebugLoc:        { File: mixer.c, Line: 44, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 48, Column: 5 }
Function:        show_level
Args:
  - Callee:          light_lamp
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          show_level
    DebugLoc:        { File: mixer.c, Line: 44, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 47, Column: 7 }
Function:        show_level
Args:
  - Callee:          beep
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          show_level
    DebugLoc:        { File: mixer.c, Line: 44, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 48, Column: 5 }
Function:        show_level
Args:
  - Callee:          light_lamp
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          show_level
    DebugLoc:        { File: mixer.c, Line: 44, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
Function:        play_speech
Args:
  - Callee:          write_sample
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
Function:        play_speech
Args:
  - Callee:          write_sample
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: mixer.c, Line: 53, Column: 3 }
Function:        play_speech
Args:
  - String:          ''''
  - Callee:          record
    DebugLoc:        { File: mixer.c, Line: 16, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost='
  - Cost:            '25'
  - String:          ', threshold='
  - Threshold:       '75'
  - String:          ')'
  - String:          ' at callsite '
  - String:          play_speech
  - String:          ':'
  - Line:            '1'
  - String:          ':'
  - Column:          '3'
  - String:          ';'
...
--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: mixer.c, Line: 56, Column: 15 }
Function:        play_speech
Args:
  - String:          ''''
  - Callee:          power
    DebugLoc:        { File: mixer.c, Line: 36, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost='
  - Cost:            '5'
  - String:          ', threshold='
  - Threshold:       '75'
  - String:          ')'
  - String:          ' at callsite '
  - String:          play_speech
  - String:          ':'
  - Line:            '4'
  - String:          ':'
  - Column:          '15'
  - String:          ';'
...
--- !Missed
Pass:            inline
Name:            NeverInline
DebugLoc:        { File: mixer.c, Line: 57, Column: 3 }
Function:        play_speech
Args:
  - String:          ''''
  - Callee:          show_level
    DebugLoc:        { File: mixer.c, Line: 44, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          noinline function attribute
...
--- !Missed
Pass:            inline
Name:            TooCostly
DebugLoc:        { File: mixer.c, Line: 55, Column: 18 }
Function:        play_speech
Args:
  - String:          ''''
  - Callee:          limit
    DebugLoc:        { File: mixer.c, Line: 24, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ''' because too costly to inline '
  - String:          '(cost='
  - Cost:            '75'
  - String:          ', threshold='
  - Threshold:       '75'
  - String:          ')'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
Function:        play_drums
Args:
  - Callee:          write_sample
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
Function:        play_drums
Args:
  - Callee:          write_sample
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: mixer.c, Line: 61, Column: 3 }
Function:        play_drums
Args:
  - String:          ''''
  - Callee:          record
    DebugLoc:        { File: mixer.c, Line: 16, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost='
  - Cost:            '-14975'
  - String:          ', threshold='
  - Threshold:       '75'
  - String:          ')'
  - String:          ' at callsite '
  - String:          play_drums
  - String:          ':'
  - Line:            '1'
  - String:          ':'
  - Column:          '3'
  - String:          ';'
...
--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: mixer.c, Line: 64, Column: 15 }
Function:        play_drums
Args:
  - String:          ''''
  - Callee:          power
    DebugLoc:        { File: mixer.c, Line: 36, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost='
  - Cost:            '5'
  - String:          ', threshold='
  - Threshold:       '75'
  - String:          ')'
  - String:          ' at callsite '
  - String:          play_drums
  - String:          ':'
  - Line:            '4'
  - String:          ':'
  - Column:          '15'
  - String:          ';'
...
--- !Missed
Pass:            inline
Name:            NeverInline
DebugLoc:        { File: mixer.c, Line: 65, Column: 3 }
Function:        play_drums
Args:
  - String:          ''''
  - Callee:          show_level
    DebugLoc:        { File: mixer.c, Line: 44, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          noinline function attribute
...
--- !Missed
Pass:            inline
Name:            TooCostly
DebugLoc:        { File: mixer.c, Line: 63, Column: 18 }
Function:        play_drums
Args:
  - String:          ''''
  - Callee:          limit
    DebugLoc:        { File: mixer.c, Line: 24, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ''' because too costly to inline '
  - String:          '(cost='
  - Cost:            '75'
  - String:          ', threshold='
  - Threshold:       '75'
  - String:          ')'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 73, Column: 3 }
Function:        main
Args:
  - Callee:          printf
    DebugLoc:        { File: 'include/stdio.h', Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          main
    DebugLoc:        { File: mixer.c, Line: 68, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 73, Column: 3 }
Function:        main
Args:
  - Callee:          printf
    DebugLoc:        { File: 'include/stdio.h', Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          main
    DebugLoc:        { File: mixer.c, Line: 68, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NeverInline
DebugLoc:        { File: mixer.c, Line: 70, Column: 5 }
Function:        main
Args:
  - String:          ''''
  - Callee:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          main
    DebugLoc:        { File: mixer.c, Line: 68, Column: 0 }
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          noinline function attribute
...
--- !Missed
Pass:            inline
Name:            NeverInline
DebugLoc:        { File: mixer.c, Line: 72, Column: 5 }
Function:        main
Args:
  - String:          ''''
  - Callee:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          main
    DebugLoc:        { File: mixer.c, Line: 68, Column: 0 }
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          noinline function attribute
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 47, Column: 7 }
Function:        show_level
Hotness:         200
Args:
  - Callee:          beep
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          show_level
    DebugLoc:        { File: mixer.c, Line: 44, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 48, Column: 5 }
Function:        show_level
Hotness:         2194
Args:
  - Callee:          light_lamp
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          show_level
    DebugLoc:        { File: mixer.c, Line: 44, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Passed
Pass:            TTI
Name:            DontUnroll
DebugLoc:        { File: mixer.c, Line: 45, Column: 3 }
Function:        show_level
Hotness:         2194
Args:
  - String:          'advising against unrolling the loop because it contains a '
  - Call:            call
    DebugLoc:        { File: mixer.c, Line: 47, Column: 7 }
...
--- !Passed
Pass:            loop-unroll
Name:            Peeled
DebugLoc:        { File: mixer.c, Line: 45, Column: 3 }
Function:        show_level
Hotness:         2194
Args:
  - String:          ' peeled loop by '
  - PeelCount:       '1'
  - String:          ' iterations'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
Function:        play_speech
Hotness:         281600
Args:
  - Callee:          write_sample
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NeverInline
DebugLoc:        { File: mixer.c, Line: 57, Column: 3 }
Function:        play_speech
Hotness:         1100
Args:
  - String:          ''''
  - Callee:          show_level
    DebugLoc:        { File: mixer.c, Line: 44, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          noinline function attribute
...
--- !Passed
Pass:            inline
Name:            AlwaysInline
DebugLoc:        { File: mixer.c, Line: 55, Column: 18 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          ''''
  - Callee:          limit
    DebugLoc:        { File: mixer.c, Line: 24, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost=always)'
  - String:          ': '
  - Reason:          benefit over cost
  - String:          ' at callsite '
  - String:          play_speech
  - String:          ':'
  - Line:            '3'
  - String:          ':'
  - Column:          '18'
  - String:          ';'
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 18, Column: 12 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Passed
Pass:            licm
Name:            PromoteLoopAccessesToScalar
DebugLoc:        { File: mixer.c, Line: 18, Column: 10 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          Moving accesses to memory location out of the loop
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Passed
Pass:            TTI
Name:            DontUnroll
DebugLoc:        { File: mixer.c, Line: 54, Column: 3 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'advising against unrolling the loop because it contains a '
  - Call:            call
    DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 55, Column: 24 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     store
    DebugLoc:        { File: mixer.c, Line: 19, Column: 14 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' in favor of '
  - OtherAccess:     store
    DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' in favor of '
  - OtherAccess:     store
    DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 39, Column: 19 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 55, Column: 24 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     store
    DebugLoc:        { File: mixer.c, Line: 19, Column: 14 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' in favor of '
  - OtherAccess:     store
    DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' in favor of '
  - OtherAccess:     store
    DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 39, Column: 19 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
Function:        play_drums
Hotness:         230400
Args:
  - Callee:          write_sample
    DebugLoc:        { File: mixer.c, Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NeverInline
DebugLoc:        { File: mixer.c, Line: 65, Column: 3 }
Function:        play_drums
Hotness:         900
Args:
  - String:          ''''
  - Callee:          show_level
    DebugLoc:        { File: mixer.c, Line: 44, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          noinline function attribute
...
--- !Passed
Pass:            inline
Name:            AlwaysInline
DebugLoc:        { File: mixer.c, Line: 63, Column: 18 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          ''''
  - Callee:          limit
    DebugLoc:        { File: mixer.c, Line: 24, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost=always)'
  - String:          ': '
  - Reason:          benefit over cost
  - String:          ' at callsite '
  - String:          play_drums
  - String:          ':'
  - Line:            '3'
  - String:          ':'
  - Column:          '18'
  - String:          ';'
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 18, Column: 12 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Passed
Pass:            licm
Name:            PromoteLoopAccessesToScalar
DebugLoc:        { File: mixer.c, Line: 18, Column: 10 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          Moving accesses to memory location out of the loop
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Passed
Pass:            TTI
Name:            DontUnroll
DebugLoc:        { File: mixer.c, Line: 62, Column: 3 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'advising against unrolling the loop because it contains a '
  - Call:            call
    DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 63, Column: 24 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     store
    DebugLoc:        { File: mixer.c, Line: 19, Column: 14 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' in favor of '
  - OtherAccess:     store
    DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' in favor of '
  - OtherAccess:     store
    DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 39, Column: 19 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 63, Column: 24 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     store
    DebugLoc:        { File: mixer.c, Line: 19, Column: 14 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' in favor of '
  - OtherAccess:     store
    DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' in favor of '
  - OtherAccess:     store
    DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 39, Column: 19 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: mixer.c, Line: 73, Column: 3 }
Function:        main
Hotness:         1
Args:
  - Callee:          printf
    DebugLoc:        { File: 'include/stdio.h', Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          main
    DebugLoc:        { File: mixer.c, Line: 68, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NeverInline
DebugLoc:        { File: mixer.c, Line: 70, Column: 5 }
Function:        main
Hotness:         1100
Args:
  - String:          ''''
  - Callee:          play_speech
    DebugLoc:        { File: mixer.c, Line: 52, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          main
    DebugLoc:        { File: mixer.c, Line: 68, Column: 0 }
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          noinline function attribute
...
--- !Missed
Pass:            inline
Name:            NeverInline
DebugLoc:        { File: mixer.c, Line: 72, Column: 5 }
Function:        main
Hotness:         900
Args:
  - String:          ''''
  - Callee:          play_drums
    DebugLoc:        { File: mixer.c, Line: 60, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          main
    DebugLoc:        { File: mixer.c, Line: 68, Column: 0 }
  - String:          ''' because it should never be inlined '
  - String:          '(cost=never)'
  - String:          ': '
  - Reason:          noinline function attribute
...
--- !Passed
Pass:            TTI
Name:            DontUnroll
DebugLoc:        { File: mixer.c, Line: 69, Column: 3 }
Function:        main
Hotness:         1100
Args:
  - String:          'advising against unrolling the loop because it contains a '
  - Call:            call
    DebugLoc:        { File: mixer.c, Line: 70, Column: 5 }
...
--- !Passed
Pass:            TTI
Name:            DontUnroll
DebugLoc:        { File: mixer.c, Line: 71, Column: 3 }
Function:        main
Hotness:         900
Args:
  - String:          'advising against unrolling the loop because it contains a '
  - Call:            call
    DebugLoc:        { File: mixer.c, Line: 72, Column: 5 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: mixer.c, Line: 73, Column: 18 }
Function:        main
Hotness:         1
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: mixer.c, Line: 72, Column: 5 }
...
--- !Missed
Pass:            slp-vectorizer
Name:            NotBeneficial
DebugLoc:        { File: mixer.c, Line: 29, Column: 27 }
Function:        limit
Hotness:         0
Args:
  - String:          'List vectorization was possible but not beneficial with cost '
  - Cost:            '0'
  - String:          ' >= '
  - Treshold:        '0'
...
--- !Missed
Pass:            slp-vectorizer
Name:            NotPossible
DebugLoc:        { File: mixer.c, Line: 26, Column: 25 }
Function:        limit
Hotness:         0
Args:
  - String:          'Cannot SLP vectorize list: vectorization was impossible'
  - String:          ' with available vectorization factors'
...
--- !Missed
Pass:            slp-vectorizer
Name:            NotBeneficial
DebugLoc:        { File: mixer.c, Line: 32, Column: 17 }
Function:        limit
Hotness:         0
Args:
  - String:          'List vectorization was possible but not beneficial with cost '
  - Cost:            '0'
  - String:          ' >= '
  - Treshold:        '0'
...
--- !AnalysisFPCommute
Pass:            loop-vectorize
Name:            CantReorderFPOps
DebugLoc:        { File: mixer.c, Line: 39, Column: 9 }
Function:        power
Hotness:         0
Args:
  - String:          'loop not vectorized: cannot prove it is safe to reorder floating-point operations'
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: mixer.c, Line: 38, Column: 3 }
Function:        power
Hotness:         0
Args:
  - String:          loop not vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: mixer.c, Line: 48, Column: 5 }
Function:        show_level
Hotness:         195
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: mixer.c, Line: 45, Column: 3 }
Function:        show_level
Hotness:         195
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: mixer.c, Line: 45, Column: 3 }
Function:        show_level
Hotness:         195
Args:
  - String:          loop not vectorized
...
--- !Passed
Pass:            TTI
Name:            DontUnroll
DebugLoc:        { File: mixer.c, Line: 45, Column: 3 }
Function:        show_level
Hotness:         195
Args:
  - String:          'advising against unrolling the loop because it contains a '
  - Call:            call
    DebugLoc:        { File: mixer.c, Line: 48, Column: 5 }
...
--- !Analysis
Pass:            loop-vectorize
Name:            NonReductionValueUsedOutsideLoop
DebugLoc:        { File: mixer.c, Line: 17, Column: 3 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'loop not vectorized: '
  - String:          value that could not be identified as reduction is used outside the loop
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: mixer.c, Line: 17, Column: 3 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          loop not vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: mixer.c, Line: 54, Column: 3 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: mixer.c, Line: 54, Column: 3 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          loop not vectorized
...
--- !AnalysisFPCommute
Pass:            loop-vectorize
Name:            CantReorderFPOps
DebugLoc:        { File: mixer.c, Line: 39, Column: 9 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'loop not vectorized: cannot prove it is safe to reorder floating-point operations'
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: mixer.c, Line: 38, Column: 3 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          loop not vectorized
...
--- !Missed
Pass:            slp-vectorizer
Name:            NotBeneficial
DebugLoc:        { File: mixer.c, Line: 29, Column: 27 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          'List vectorization was possible but not beneficial with cost '
  - Cost:            '0'
  - String:          ' >= '
  - Treshold:        '0'
...
--- !Missed
Pass:            slp-vectorizer
Name:            NotPossible
DebugLoc:        { File: mixer.c, Line: 26, Column: 25 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          'Cannot SLP vectorize list: vectorization was impossible'
  - String:          ' with available vectorization factors'
...
--- !Missed
Pass:            slp-vectorizer
Name:            NotBeneficial
DebugLoc:        { File: mixer.c, Line: 32, Column: 17 }
Function:        play_speech
Hotness:         154880
Args:
  - String:          'List vectorization was possible but not beneficial with cost '
  - Cost:            '0'
  - String:          ' >= '
  - Treshold:        '0'
...
--- !Passed
Pass:            loop-unroll
Name:            PartialUnrolled
DebugLoc:        { File: mixer.c, Line: 17, Column: 3 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'unrolled loop by a factor of '
  - UnrollCount:     '2'
...
--- !Passed
Pass:            TTI
Name:            DontUnroll
DebugLoc:        { File: mixer.c, Line: 54, Column: 3 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'advising against unrolling the loop because it contains a '
  - Call:            call
    DebugLoc:        { File: mixer.c, Line: 55, Column: 5 }
...
--- !Passed
Pass:            loop-unroll
Name:            PartialUnrolled
DebugLoc:        { File: mixer.c, Line: 38, Column: 3 }
Function:        play_speech
Hotness:         281600
Args:
  - String:          'unrolled loop by a factor of '
  - UnrollCount:     '4'
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_speech
Hotness:         126720
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Analysis
Pass:            loop-vectorize
Name:            NonReductionValueUsedOutsideLoop
DebugLoc:        { File: mixer.c, Line: 17, Column: 3 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'loop not vectorized: '
  - String:          value that could not be identified as reduction is used outside the loop
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: mixer.c, Line: 17, Column: 3 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          loop not vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: mixer.c, Line: 62, Column: 3 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: mixer.c, Line: 62, Column: 3 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          loop not vectorized
...
--- !AnalysisFPCommute
Pass:            loop-vectorize
Name:            CantReorderFPOps
DebugLoc:        { File: mixer.c, Line: 39, Column: 9 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'loop not vectorized: cannot prove it is safe to reorder floating-point operations'
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: mixer.c, Line: 38, Column: 3 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          loop not vectorized
...
--- !Missed
Pass:            slp-vectorizer
Name:            NotBeneficial
DebugLoc:        { File: mixer.c, Line: 29, Column: 27 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          'List vectorization was possible but not beneficial with cost '
  - Cost:            '0'
  - String:          ' >= '
  - Treshold:        '0'
...
--- !Missed
Pass:            slp-vectorizer
Name:            NotPossible
DebugLoc:        { File: mixer.c, Line: 26, Column: 25 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          'Cannot SLP vectorize list: vectorization was impossible'
  - String:          ' with available vectorization factors'
...
--- !Missed
Pass:            slp-vectorizer
Name:            NotBeneficial
DebugLoc:        { File: mixer.c, Line: 32, Column: 17 }
Function:        play_drums
Hotness:         126720
Args:
  - String:          'List vectorization was possible but not beneficial with cost '
  - Cost:            '0'
  - String:          ' >= '
  - Treshold:        '0'
...
--- !Passed
Pass:            loop-unroll
Name:            PartialUnrolled
DebugLoc:        { File: mixer.c, Line: 17, Column: 3 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'unrolled loop by a factor of '
  - UnrollCount:     '2'
...
--- !Passed
Pass:            TTI
Name:            DontUnroll
DebugLoc:        { File: mixer.c, Line: 62, Column: 3 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'advising against unrolling the loop because it contains a '
  - Call:            call
    DebugLoc:        { File: mixer.c, Line: 63, Column: 5 }
...
--- !Passed
Pass:            loop-unroll
Name:            PartialUnrolled
DebugLoc:        { File: mixer.c, Line: 38, Column: 3 }
Function:        play_drums
Hotness:         230400
Args:
  - String:          'unrolled loop by a factor of '
  - UnrollCount:     '4'
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 27, Column: 20 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: mixer.c, Line: 28, Column: 24 }
Function:        play_drums
Hotness:         103680
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: mixer.c, Line: 70, Column: 5 }
Function:        main
Hotness:         1100
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: mixer.c, Line: 69, Column: 3 }
Function:        main
Hotness:         1100
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: mixer.c, Line: 69, Column: 3 }
Function:        main
Hotness:         1100
Args:
  - String:          loop not vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: mixer.c, Line: 72, Column: 5 }
Function:        main
Hotness:         900
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: mixer.c, Line: 71, Column: 3 }
Function:        main
Hotness:         900
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: mixer.c, Line: 71, Column: 3 }
Function:        main
Hotness:         900
Args:
  - String:          loop not vectorized
...
--- !Passed
Pass:            TTI
Name:            DontUnroll
DebugLoc:        { File: mixer.c, Line: 69, Column: 3 }
Function:        main
Hotness:         1100
Args:
  - String:          'advising against unrolling the loop because it contains a '
  - Call:            call
    DebugLoc:        { File: mixer.c, Line: 70, Column: 5 }
...
--- !Passed
Pass:            TTI
Name:            DontUnroll
DebugLoc:        { File: mixer.c, Line: 71, Column: 3 }
Function:        main
Hotness:         900
Args:
  - String:          'advising against unrolling the loop because it contains a '
  - Call:            call
    DebugLoc:        { File: mixer.c, Line: 72, Column: 5 }
...
