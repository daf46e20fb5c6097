tickwork_module(reflect
    SOURCES convert.cpp describe.cpp encoding.cpp migration.cpp type.cpp value.cpp
    PUBLIC tickwork::base)
