tickwork_module(script
    SOURCES
        advice.cpp array.cpp attributes.cpp backend.cpp bind_array.cpp bind_described.cpp bind_math.cpp
        bind_string.cpp bind_world.cpp binder.cpp calls.cpp collector.cpp compare.cpp compile_as.cpp container.cpp defaults.cpp definitions.cpp
        describe_classes.cpp dictionary.cpp export.cpp footprint.cpp hazards.cpp import.cpp lint.cpp state_reader.cpp members.cpp
        outline.cpp prelude.cpp proxy.cpp saver.cpp scan.cpp script.cpp script_system.cpp shape.cpp spawn_options.cpp testing.cpp
        tokens.cpp variant.cpp vm.cpp
    PUBLIC tickwork::world
    PRIVATE tickwork_angelscript)

# The new compiler, which takes the place of the sources above once it is whole.
add_library(tickwork_compiler STATIC)
target_include_directories(tickwork_compiler PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tickwork_compiler PUBLIC tickwork::world fmt::fmt)
target_compile_options(tickwork_compiler PRIVATE -fno-semantic-interposition)
tickwork_own_code(tickwork_compiler)
set_target_properties(tickwork_compiler PROPERTIES UNITY_BUILD_MODE GROUP)

# The files of a stage are compiled together.
function(script_stage folder)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE sources)
    target_sources(tickwork_compiler PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endfunction()

target_sources(tickwork_compiler PRIVATE compile.cpp)

script_stage(syntax lexer.cpp literals.cpp parse_attributes.cpp parse_declarations.cpp parse_expressions.cpp
    parse_statements.cpp parser.cpp reporter.cpp source.cpp)

script_stage(model conversion.cpp operation.cpp power.cpp program.cpp symbols.cpp)

script_stage(check api.cpp assignments.cpp calls.cpp classes.cpp closures.cpp conversions.cpp declarations.cpp
    expressions.cpp functions.cpp globals.cpp hints.cpp lookup.cpp loops.cpp names.cpp nodes.cpp objects.cpp
    operator_table.cpp operators.cpp scope.cpp statements.cpp)

script_stage(lower calls.cpp control.cpp dispatch.cpp expressions.cpp image.cpp lower.cpp places.cpp)

script_stage(library array.cpp array_methods.cpp binder.cpp compare.cpp dictionary.cpp library.cpp math.cpp string.cpp
    support.cpp text.cpp values.cpp variant.cpp vectors.cpp)

script_stage(ir algebra.cpp builder.cpp dead_code.cpp flow.cpp inline.cpp known_memory.cpp lifetimes.cpp module.cpp
    moves.cpp optimize.cpp peel.cpp print.cpp simplify_flow.cpp ssa.cpp value_numbering.cpp verify.cpp)

script_stage(native arithmetic.cpp code_cache.cpp emitter.cpp generator.cpp registers.cpp)
target_link_libraries(tickwork_compiler PRIVATE asmjit::asmjit)

script_stage(run bytecode.cpp collector.cpp executable.cpp heap.cpp interpreter.cpp machine.cpp routine.cpp traps.cpp)

# bind

# state
