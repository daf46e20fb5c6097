tickwork_module(reflect
    SOURCES convert.cpp type.cpp value.cpp
    PUBLIC tickwork::base)
