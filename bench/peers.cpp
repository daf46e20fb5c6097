#include "peers.h"

#include <angelscript.h>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include "base/fail.h"
#include "scenery.h"

namespace tickwork::bench {
namespace {

struct EnttCrowd {
    EnttCrowd() {
        entities = Churned<entt::entity>(
            kEntities, [&] { return Make(); }, [&](entt::entity entity) { registry.destroy(entity); }, [] {});
    }

    entt::entity Make() {
        const entt::entity entity = registry.create();
        ForEachKind([&]<class T>(T /*part*/) { registry.emplace<T>(entity); });
        return entity;
    }

    entt::registry registry;
    std::vector<entt::entity> entities;
};

struct Updatable {
    virtual ~Updatable() = default;
    virtual void Update(float dt) = 0;
};

template <class T>
struct HeapPart final : Updatable {
    void Update(float dt) override { part.OnUpdate(dt); }
    T part;
};

struct HeapObject {
    std::vector<std::unique_ptr<Updatable>> parts;
    bool destroyed = false;
};

}  // namespace

Step EnttUpdate() {
    return [crowd = std::make_shared<EnttCrowd>()] {
        ForEachKind([&]<class T>(T /*part*/) { crowd->registry.view<T>().each([](T& part) { part.OnUpdate(kDt); }); });
    };
}

Step EnttReplace() {
    RandomGenerator random{1};
    return [crowd = std::make_shared<EnttCrowd>(), victims = Victims(random, kEntities, kReplacements)] {
        for (const std::size_t victim : victims) crowd->registry.destroy(crowd->entities[victim]);
        for (const std::size_t victim : victims) crowd->entities[victim] = crowd->Make();
    };
}

Step EnttMixedUpdate() {
    const auto registry = std::make_shared<entt::registry>();
    RandomGenerator random;
    const auto make = [&] {
        const entt::entity entity = registry->create();
        ForEachPartOf(RandomBreed(random), [&]<class T>(T /*part*/, int /*kind*/) { registry->emplace<T>(entity); });
        return entity;
    };
    Churned<entt::entity>(kEntities, make, [&](entt::entity entity) { registry->destroy(entity); }, [] {});
    return [registry] {
        ForEachMixedKind(
            [&]<class T>(T /*part*/, int /*kind*/) { registry->view<T>().each([](T& part) { part.OnUpdate(kDt); }); });
    };
}

Step VirtualUpdate(bool mixed) {
    const auto objects = std::make_shared<std::vector<std::unique_ptr<HeapObject>>>();
    RandomGenerator random;
    const auto make = [&] {
        HeapObject* object = objects->emplace_back(std::make_unique<HeapObject>()).get();
        object->parts.reserve(4);
        const auto add = [&]<class T>(T /*part*/, int /*kind*/ = 0) {
            object->parts.push_back(std::make_unique<HeapPart<T>>());
        };
        mixed ? ForEachPartOf(RandomBreed(random), add) : ForEachKind(add);
        return object;
    };
    const auto destroy = [](HeapObject* object) {
        object->parts.clear();
        object->destroyed = true;
    };
    Churned<HeapObject*>(kEntities, make, destroy,
                         [&] { std::erase_if(*objects, [](const auto& object) { return object->destroyed; }); });
    return [objects] {
        for (const auto& object : *objects) {
            for (const auto& part : object->parts) part->Update(kDt);
        }
    };
}

Step AngelScriptUpdate(int count) {
    using namespace AngelScript;
    const std::shared_ptr<asIScriptEngine> engine(asCreateScriptEngine(),
                                                  [](asIScriptEngine* done) { done->ShutDownAndRelease(); });
    engine->SetEngineProperty(asEP_BUILD_WITHOUT_LINE_CUES, 1);
    asIScriptModule* module = engine->GetModule("peer", asGM_ALWAYS_CREATE);
    module->AddScriptSection("peer", "class Aging { float t = 0; void OnUpdate(float dt) { t += dt; } }");
    if (module->Build() < 0) Fail("the peer's script does not compile");
    asITypeInfo* type = module->GetTypeInfoByName("Aging");

    struct Objects {
        ~Objects() {
            context->Release();
            for (asIScriptObject* object : all) object->Release();
        }
        std::shared_ptr<asIScriptEngine> engine;
        asIScriptContext* context = nullptr;
        std::vector<asIScriptObject*> all;
    };
    const auto objects = std::make_shared<Objects>();
    objects->engine = engine;
    objects->context = engine->CreateContext();
    const auto make = [&] {
        return objects->all.emplace_back(static_cast<asIScriptObject*>(engine->CreateScriptObject(type)));
    };
    std::vector<asIScriptObject*> doomed;
    Churned<asIScriptObject*>(
        count, make, [&](asIScriptObject* object) { doomed.push_back(object); },
        [&] {
            for (asIScriptObject* object : doomed) object->Release();
            std::ranges::sort(doomed);
            std::erase_if(objects->all,
                          [&](asIScriptObject* object) { return std::ranges::binary_search(doomed, object); });
            doomed.clear();
        });
    return [objects, method = type->GetMethodByName("OnUpdate", false)] {
        asIScriptContext& context = *objects->context;
        for (asIScriptObject* object : objects->all) {
            context.Prepare(method);
            context.SetObject(object);
            context.SetArgFloat(0, kDt);
            context.Execute();
        }
    };
}

}  // namespace tickwork::bench
