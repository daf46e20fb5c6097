tickwork_module(reflect
    SOURCES convert.cpp describe.cpp encoding.cpp generic.cpp migration.cpp type.cpp typed_values.cpp value.cpp
    PUBLIC tickwork::base)
