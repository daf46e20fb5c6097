tickwork_tests(net
    SOURCES commands_test.cpp convergence_test.cpp data_test.cpp encryption_test.cpp lag_compensation_test.cpp
        ownership_test.cpp pace_test.cpp replication_test.cpp
        rollback_test.cpp safety_test.cpp smoothing_test.cpp wire_test.cpp ${PROJECT_SOURCE_DIR}/fuzz/packet.cpp
        admission_test.cpp fingerprint_test.cpp host_types_test.cpp operations_test.cpp
    LINK tickwork::standard PkgConfig::tickwork_http
    REPETITIVE Seeds/Convergence.*/2)
if(TICKWORK_AI)
    target_sources(net_tests PRIVATE agents_test.cpp)
endif()
tickwork_test_runs(net_tests COMMAND tickwork_command)
