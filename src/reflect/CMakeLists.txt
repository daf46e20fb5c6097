tickwork_module(reflect
    SOURCES convert.cpp describe.cpp migration.cpp type.cpp value.cpp
    PUBLIC tickwork::base)
