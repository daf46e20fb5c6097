tickwork_module(script PUBLIC tickwork::world)
set_target_properties(tickwork_script PROPERTIES UNITY_BUILD_MODE GROUP)

# The files of a stage are compiled together.
function(script_stage folder)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE sources)
    target_sources(tickwork_script PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endfunction()

target_sources(tickwork_script PRIVATE compile.cpp)

script_stage(syntax lexer.cpp literals.cpp parse_attributes.cpp parse_declarations.cpp parse_expressions.cpp
    parse_statements.cpp parser.cpp reporter.cpp source.cpp)

script_stage(model conversion.cpp operation.cpp power.cpp program.cpp symbols.cpp)

script_stage(check api.cpp assignments.cpp calls.cpp classes.cpp closures.cpp conversions.cpp declarations.cpp
    expressions.cpp functions.cpp globals.cpp hints.cpp lookup.cpp loops.cpp names.cpp nodes.cpp objects.cpp
    operator_table.cpp operators.cpp scope.cpp statements.cpp)

script_stage(lower calls.cpp control.cpp dispatch.cpp expressions.cpp image.cpp lower.cpp places.cpp probes.cpp
    resumable.cpp variants.cpp waits.cpp)

script_stage(library array.cpp array_methods.cpp binder.cpp compare.cpp dictionary.cpp library.cpp math.cpp string.cpp
    support.cpp text.cpp values.cpp variant.cpp vectors.cpp)

script_stage(ir algebra.cpp builder.cpp dead_code.cpp escape.cpp flow.cpp inline.cpp known_memory.cpp lifetimes.cpp
    module.cpp moves.cpp optimize.cpp peel.cpp print.cpp simplify_flow.cpp ssa.cpp value_numbering.cpp verify.cpp)

script_stage(native arithmetic.cpp code_cache.cpp emitter.cpp generator.cpp registers.cpp)
target_link_libraries(tickwork_script PRIVATE asmjit::asmjit)

script_stage(run bytecode.cpp collector.cpp executable.cpp heap.cpp interpreter.cpp machine.cpp routine.cpp traps.cpp)
# Unoptimised, each of its instructions keeps stack of its own, and callbacks could not nest to their limit.
set_source_files_properties(run/interpreter.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Debug>:-O1>)

script_stage(bind backend.cpp base_classes.cpp bindings.cpp callbacks.cpp calls.cpp data_api.cpp data_lint.cpp
    data_rows.cpp definitions.cpp describe_classes.cpp described_members.cpp described_types.cpp explanations.cpp finders.cpp handles.cpp held.cpp input_api.cpp lint.cpp
    managed_classes.cpp marshal.cpp memory.cpp reference.cpp script.cpp script_system.cpp spawn_options.cpp task_api.cpp tasks.cpp
    testing.cpp vm.cpp waits.cpp world_api.cpp written_names.cpp)

script_stage(debug debug_info.cpp expression.cpp trial.cpp)

script_stage(state checksum.cpp defaults.cpp exporter.cpp frozen.cpp globals.cpp importer.cpp kept_objects.cpp
    loader.cpp loader_tasks.cpp names_by_place.cpp outline_match.cpp saved_names.cpp saved_waits.cpp
    saver.cpp unit_hasher.cpp weight.cpp)
