tickwork_module(store SOURCES heap.cpp journal.cpp layer.cpp marks.cpp runs.cpp)
