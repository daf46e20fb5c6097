tickwork_module(standard
    SOURCES standard.cpp
    PUBLIC tickwork::content tickwork::script tickwork::state tickwork::track)
