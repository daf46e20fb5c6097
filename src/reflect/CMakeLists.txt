tickwork_module(reflect
    SOURCES convert.cpp describe.cpp type.cpp value.cpp
    PUBLIC tickwork::base)
