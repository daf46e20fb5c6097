add_executable(run_case case.cpp run_case.cpp)
target_link_libraries(run_case PRIVATE tickwork_test_support tickwork::base)
tickwork_own_code(run_case)
tickwork_test_runs(run_case COMMAND tickwork_command)

function(tickwork_case name)
    add_test(NAME cases.${name} COMMAND run_case --split ${ARGN})
    set_tests_properties(cases.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.txtar)
foreach(case IN LISTS cases)
    string(REGEX REPLACE "(.*)/(.*)\\.txtar" "\\1.\\2" name ${case})
    tickwork_case(${name} ${CMAKE_CURRENT_SOURCE_DIR}/${case})
endforeach()

tickwork_case(circuit.monza --make circuit Monza.csv)
tickwork_case(circuit.suzuka --make circuit Suzuka.csv)
tickwork_case(circuit.suzuka-reversed --make circuit Suzuka.csv --reverse --fps 24 --speed 90)
