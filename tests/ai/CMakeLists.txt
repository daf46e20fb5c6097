tickwork_tests(ai SOURCES bending_test.cpp machine_test.cpp moving_test.cpp sight_test.cpp sounds_test.cpp
    LINK tickwork::content tickwork::ai)
target_compile_definitions(ai_tests PRIVATE TICKWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

set(stealth ${PROJECT_SOURCE_DIR}/examples/stealth)
add_test(NAME ai.stealth.tests COMMAND tickwork_command test ${stealth} --replays replays)
add_test(NAME ai.stealth.one_test COMMAND tickwork_command test ${stealth} --replays replays --filter StandingInPlainSight)
add_test(NAME ai.stealth.assets COMMAND python3 -B ${stealth}/tools/make_assets.py --check)
set_tests_properties(ai.stealth.tests ai.stealth.one_test PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
set_tests_properties(ai.stealth.tests PROPERTIES LABELS repetitive)
