#include "scenery.h"

#include "base/temp_folder.h"
#include "tickwork/content/load.h"

namespace tickwork::bench {

Registry PartTypes(bool batched, Registry types) {
    char letter = 'A';
    ForEachKind([&]<class T>(T /*part*/) {
        auto builder = types.Component<T>(std::string(1, letter++)).Field("value", &T::value).Field("rate", &T::rate);
        if (batched) builder.Batched();
    });
    return types;
}

Project ProjectOf(const Registry& types, const Files& files) {
    const TempFolder folder;
    folder.Write("scenes/main.yaml", "entities: []");
    if (types.FindComponentType(detail::KeyOf<Part<0>>()) != nullptr)
        folder.Write("prefabs/thing.yaml", "components: {A: , B: , C: , D: }");
    for (const auto& [name, text] : files) folder.Write(name, text);
    return LoadProject(folder.path(), types);
}

std::vector<std::size_t> Victims(RandomGenerator& random, std::size_t size, std::size_t count) {
    std::vector<std::size_t> indices(size);
    std::iota(indices.begin(), indices.end(), 0);
    for (std::size_t i = 0; i < count; ++i) std::swap(indices[i], indices[i + (random.Bits() % (size - i))]);
    indices.resize(count);
    return indices;
}

Crowd::Crowd(const Project& project, const char* prefab, int count, WorldOptions options)
    : world(project, std::move(options)) {
    entities = Churned<Entity>(
        count, [&] { return world.Spawn(prefab); }, [](Entity entity) { entity.Destroy(); }, [&] { Frame(); });
}

}  // namespace tickwork::bench
