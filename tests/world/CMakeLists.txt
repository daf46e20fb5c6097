find_package(rapidcheck REQUIRED)

tickwork_tests(world
    SOURCES factory_test.cpp hierarchy_test.cpp mistakes_test.cpp order_test.cpp pause_test.cpp property_test.cpp
        store_test.cpp
    LINK tickwork::content tickwork::state rapidcheck)
