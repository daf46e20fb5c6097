// The service container's work at load time: bindings, dependencies and the order of services.

#include <algorithm>

#include <fmt/core.h>

#include "base/hash.h"
#include "base/text.h"
#include "world/backend.h"
#include "world/components/objects.h"
#include "world/project/project_data.h"
#include "world/rewind/field_codec.h"

namespace tickwork::detail {
namespace {

class Linker {
public:
    Linker(ProjectData& project, std::vector<Diagnostic>& diagnostics)
        : project_(project),
          types_(project.types.component_types()),
          diagnostics_(diagnostics),
          visits_(types_.size()),
          wanted_(types_.size()) {}

    void Link(const std::map<std::string, Place>& binding_places) {
        project_.links.assign(types_.size(), {});
        for (const auto& type : types_) Name(*type);
        for (const auto& type : types_) Summarise(*type);
        for (const auto& [from, to] : project_.settings.bindings) {
            const auto place = binding_places.find(from);
            Bind(from, to, place == binding_places.end() ? Place() : place->second);
        }
        // Components first, so that a chain is named from its top.
        for (const bool components : {true, false}) {
            for (const auto& type : types_) {
                if ((type->role == Role::Component) == components && LinksOf(*type).built_as == type.get())
                    Visit(*type);
            }
        }
        OrderServices();
    }

private:
    enum class Visited : std::uint8_t { No, Under, Yes };

    TypeLinks& LinksOf(const ComponentType& type) { return project_.links[type.id]; }

    void Complain(const Place& place, std::string message) { diagnostics_.push_back({std::move(message), place}); }

    void Name(const ComponentType& type) {
        const ComponentType*& holder = project_.types_by_name[type.name];
        if (holder != nullptr) project_.types_by_name[LinksOf(*holder).name = "native::" + type.name] = holder;
        holder = &type;
        LinksOf(type).name = type.name;
    }

    void Summarise(const ComponentType& type) {
        TypeLinks& links = LinksOf(type);
        links.built_as = &type;
        links.family.push_back(type.id);
        for (const Ancestor& ancestor : type.ancestors) project_.links[ancestor.id].family.push_back(type.id);
        links.codec = std::make_shared<FieldCodec>(type);
        links.identity = Hash(links.name, static_cast<std::uint64_t>(type.attributes.version));
        links.lists = 1U << kStartList;
        if (type.role != Role::Component) links.service_key = project_.keys.Intern('@' + links.name);

        for (std::size_t index = 0; index < kCallbackCount; ++index) {
            const auto callback = static_cast<Callback>(index);
            if (type.thunks[index] == nullptr) continue;
            links.callbacks |= CallbackBit(callback);
            if (index < kPassCallbackCount && !RunsBatched(type, callback)) links.lists |= 1U << index;
            if (type.role != Role::Component && !ReachesServices(callback)) {
                Complain(type.place,
                         fmt::format("{} is a service, and only components get {}", type.name, kCallbacks[index].name));
            }
        }
        for (const char* reserved : {"type", "enabled"}) {
            if (type.role != Role::Component || type.backend || type.FindField(reserved) == nullptr) continue;
            Complain(type.place, fmt::format("{} may not have a field named '{}'", type.name, reserved));
        }
    }

    const ComponentType* Named(const std::string& name, const Place& place) {
        const ComponentType* type = project_.FindType(name);
        if (type == nullptr)
            Complain(place, fmt::format("unknown type '{}'{}", name, SuggestKey(name, project_.types_by_name)));
        return type;
    }

    void Bind(const std::string& from_name, const std::string& to_name, const Place& place) {
        const ComponentType* from = Named(from_name, place);
        const ComponentType* to = Named(to_name, place);
        if (from == nullptr || to == nullptr) return;
        if ((from->role == Role::Component) != (to->role == Role::Component)) {
            Complain(place, fmt::format("cannot bind {} to {}: one is a component and the other a service", from_name,
                                        to_name));
        } else if (from->role != Role::Component && !IsA(*to, *from)) {
            Complain(place, fmt::format("cannot bind {0} to {1}: {1} does not derive from {0}", from_name, to_name));
        } else if (to->abstract) {
            Complain(place, fmt::format("cannot bind {} to {}, which is abstract", from_name, to_name));
        } else {
            LinksOf(*from).built_as = to;
            wanted_[from->id] = wanted_[to->id] = true;
        }
    }

    [[nodiscard]] std::string ChainTo(std::string_view last) const {
        std::string text;
        for (const ComponentType* type : chain_) text += type->name + " -> ";
        return text.append(last);
    }

    const ComponentType* Resolve(const ComponentType& user, const Injection& injection) {
        const bool native = injection.key != nullptr;
        const ComponentType* asked =
            native ? project_.types.FindComponentType(injection.key) : project_.FindType(injection.service);
        const auto refuse = [&](std::string_view name, const std::string& why) {
            Complain(injection.place, fmt::format("{}: {}", ChainTo(name), why));
            return nullptr;
        };
        if (asked == nullptr && native)
            return refuse("?", "an injected service is missing: its C++ type was never registered");
        if (asked == nullptr) {
            return refuse(injection.service,
                          "this service is missing" + SuggestKey(injection.service, project_.types_by_name));
        }
        const ComponentType* built = LinksOf(*asked).built_as;
        wanted_[asked->id] = wanted_[built->id] = true;
        if (built->role == Role::Component)
            return refuse(asked->name, "only a service can be injected, and this is a component");
        if (built->abstract)
            return refuse(asked->name,
                          "this service is missing: it is abstract, and `bindings` names no type to build");
        if (user.role == Role::WorldService && built->role == Role::EntityService) {
            return refuse(asked->name, "a service of the world cannot depend on one that belongs to an entity");
        }
        if (visits_[built->id] == Visited::Under)
            return refuse(built->name, "these services depend on each other in a cycle");
        return built;
    }

    void Visit(const ComponentType& type) {
        if (visits_[type.id] != Visited::No) return;
        visits_[type.id] = Visited::Under;
        chain_.push_back(&type);
        std::vector<const ComponentType*>& needed = LinksOf(type).entity_services;
        for (const Injection& injection : type.injections) {
            const ComponentType* service = Resolve(type, injection);
            LinksOf(type).injected.push_back(service);
            if (service == nullptr) continue;
            Visit(*service);
            if (service->role != Role::EntityService) continue;
            needed.push_back(service);
            needed.insert(needed.end(), LinksOf(*service).entity_services.begin(),
                          LinksOf(*service).entity_services.end());
        }
        std::ranges::sort(needed, {}, &ComponentType::id);
        needed.erase(std::ranges::unique(needed).begin(), needed.end());
        chain_.pop_back();
        visits_[type.id] = Visited::Yes;
    }

    /// A service is built if something asks for it, or if it stands in for nothing, so that a fake is not built
    /// beside the real one.
    bool IsBuilt(const ComponentType& type) {
        if (type.abstract || visits_[type.id] != Visited::Yes) return false;
        const auto stands_in = [&](const Ancestor& base) { return wanted_[base.id] || !types_[base.id]->abstract; };
        return wanted_[type.id] || std::ranges::none_of(type.ancestors, stands_in);
    }

    void OrderServices() {
        for (const auto& type : types_) {
            if (wanted_[LinksOf(*type).built_as->id]) Visit(*LinksOf(*type).built_as);
        }
        std::map<std::string, const ComponentType*> waiting;
        for (const auto& type : types_) {
            if (type->role != Role::Component && IsBuilt(*type)) waiting.emplace(LinksOf(*type).name, type.get());
        }
        for (std::uint32_t rank = 0; !waiting.empty(); ++rank) {
            const auto is_waiting = [&](const ComponentType* type) {
                return type != nullptr && waiting.contains(LinksOf(*type).name);
            };
            const auto next = std::ranges::find_if(waiting, [&](const auto& entry) {
                return std::ranges::none_of(LinksOf(*entry.second).injected, is_waiting);
            });
            LinksOf(*next->second).service_rank = rank;
            if (next->second->role == Role::WorldService) project_.world_services.push_back(next->second);
            waiting.erase(next);
        }
        for (TypeLinks& links : project_.links) {
            std::ranges::sort(links.entity_services, {},
                              [&](const ComponentType* type) { return LinksOf(*type).service_rank; });
        }
    }

    ProjectData& project_;
    const std::vector<std::shared_ptr<ComponentType>>& types_;
    std::vector<Diagnostic>& diagnostics_;
    std::vector<Visited> visits_;
    std::vector<bool> wanted_;  ///< Injected or bound.
    std::vector<const ComponentType*> chain_;
};

}  // namespace

void LinkTypes(ProjectData& project, const std::map<std::string, Place>& binding_places,
               std::vector<Diagnostic>& diagnostics) {
    Linker(project, diagnostics).Link(binding_places);
}

}  // namespace tickwork::detail
