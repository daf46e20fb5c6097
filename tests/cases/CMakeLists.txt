add_executable(run_case case.cpp run_case.cpp)
target_link_libraries(run_case PRIVATE tickwork_test_support tickwork::base)
tickwork_own_code(run_case)
tickwork_test_runs(run_case COMMAND tickwork_command)

# Shorter cases, or circuit.monza, run the same code as these.
set(repetitive ai.around-a-wall ai.pass-on-bridge circuit.suzuka circuit.suzuka-reversed physics.crate-before-floor)

function(tickwork_case name)
    add_test(NAME cases.${name} COMMAND run_case ${ARGN})
    set_tests_properties(cases.${name} PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
    if(name IN_LIST repetitive)
        set_tests_properties(cases.${name} PROPERTIES LABELS repetitive)
    endif()
endfunction()

file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.txtar)
foreach(case IN LISTS cases)
    string(REGEX REPLACE "(.*)/(.*)\\.txtar" "\\1.\\2" name ${case})
    string(REGEX REPLACE "/.*" "" area ${case})
    string(TOUPPER TICKWORK_${area} switch)
    if(NOT DEFINED ${switch} OR ${switch})
        tickwork_case(${name} --split ${CMAKE_CURRENT_SOURCE_DIR}/${case})
        file(STRINGS ${case} scripts REGEX "^-- .*\\.as --$")
        # Once is enough for the slow builds, where the scripts' own tests still use both back ends.
        if(scripts AND CMAKE_BUILD_TYPE STREQUAL Release)
            tickwork_case(${name}.interpreted --interpret ${CMAKE_CURRENT_SOURCE_DIR}/${case})
        endif()
    endif()
endforeach()

tickwork_case(circuit.monza --split --make circuit Monza.csv)
tickwork_case(circuit.suzuka --split --make circuit Suzuka.csv)
tickwork_case(circuit.suzuka-reversed --split --make circuit Suzuka.csv --reverse --fps 24 --speed 90)
if(TICKWORK_NAV)
    tickwork_case(routes.arena --split --make routes arena.map)
endif()
