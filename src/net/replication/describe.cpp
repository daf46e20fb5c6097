// The module's types, and what it checks in a project.

#include "base/fail.h"
#include "net/replication/hub.h"
#include "net/replication/sharing.h"
#include "net/replication/sources.h"
#include "net/replication/values.h"
#include "net/rollback/messages.h"
#include "physics/for_modules.h"
#include "tickwork/model/model.h"
#include "tickwork/physics/physics.h"
#include "tickwork/state/chunks.h"
#include "world/modules.h"

namespace tickwork {
namespace net {
namespace {

void CheckMarks(const ComponentType& type, std::vector<Diagnostic>& diagnostics) {
    const auto refuse = [&](const std::string& member, std::string_view why) {
        diagnostics.push_back({.message = fmt::format("{}.{} {}", type.name, member, why), .place = type.place});
    };
    const auto check = [&](const std::string& member, const Type& carried) {
        if (const Type* culprit = Untravelled(carried)) {
            refuse(member, fmt::format("cannot be sent, since {} is none of: a number, bool, string, vec3, quat, enum, "
                                       "Entity, component handle, or a plain class or array of those",
                                       culprit->name));
        }
    };
    for (const Field& field : type.fields) {
        if (field.attributes.replicated) check(field.name, *field.type);
    }
    for (const Method& method : type.methods) {
        if (method.attributes.rpc == Rpc::None) continue;
        if (method.result != nullptr) refuse(method.name, "is an RPC, so it must return nothing");
        for (const Parameter& parameter : method.parameters) check(method.name, *parameter.type);
    }
}

void LoadNet(const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
    if (!project->types.Find(detail::KeyOf<RigidBody>()) || !project->types.Find(detail::KeyOf<Animator>()) ||
        !project->types.Find(detail::KeyOf<ChunkSettings>()))
        Fail("AddNet needs AddState, AddModels and AddPhysics too; StandardTypes() has them all");
    for (const auto& type : project->types.component_types()) CheckMarks(*type, diagnostics);
    project->entity_lints.push_back(LintUnshared);
    project->finishers.push_back(WriteProvenance);
}

void CheckReplicated(const Replicated& replicated, Checker& checker) {
    for (const std::string& listed : replicated.fields)
        Passes(checker, "fields", [&] { return ListedField(checker.project().data(), listed); });
}

}  // namespace
}  // namespace net

void AddNet(Registry& types) {
    constexpr const char* kFilter = "filter = QueryFilter()";
    physics::DescribeQueries(types);
    // clang-format off
    types.Enum<WhenOwnerLeaves>("WhenOwnerLeaves",
        {{"destroy", WhenOwnerLeaves::Destroy}, {"release", WhenOwnerLeaves::Release}});
    types.Settings<NetSettings>("NetSettings", "net")
        .Field("max_clients", &NetSettings::max_clients).Range(1, 1000).Description("Further ones are refused")
        .Field("update_rate", &NetSettings::update_rate).Range(1, 1000).Description("Updates per second, at most")
        .Field("bandwidth", &NetSettings::bandwidth).Range(1000, 100'000'000)
            .Description("Bytes a second to each client")
        .Field("interest_radius", &NetSettings::interest_radius).Range(0.01, 1e9)
            .Description("Metres around its viewpoint within which a client is sent entities")
        .Field("interpolation_delay", &NetSettings::interpolation_delay).Range(0, 2)
            .Description("Seconds by which a client shows poses behind the latest that it has")
        .Field("smoothing_time", &NetSettings::smoothing_time).Range(0, 2)
            .Description("Seconds over which a correction is shown; 0 shows it at once")
        .Field("smoothing_distance", &NetSettings::smoothing_distance).Range(0, 1e9)
            .Description("Metres beyond which a correction is shown at once")
        .Field("input_buffer", &NetSettings::input_buffer).Range(0, 0.5)
            .Description("Seconds of each client's input that the server holds against jitter")
        .Field("lag_compensation", &NetSettings::lag_compensation).Range(0, 2)
            .Description("Seconds that net.Raycast may reach into the past; 0 for none")
        .Field("timeout", &NetSettings::timeout).Range(1, 60).Description("Seconds of silence that end a connection")
        .Field("when_owner_leaves", &NetSettings::when_owner_leaves)
            .Description("Whether what a client still owns after OnClientLeft is destroyed, or becomes the server's")
        .Field("rejoin_grace", &NetSettings::rejoin_grace).Range(0, 86'400)
            .Description("Seconds of game time for which a player with a token keeps their place without a connection")
        .Field("input_delay", &NetSettings::input_delay).Range(0, net::rollback::kLongestDelay)
            .Description("In a rollback game, frames by which each player's own input is held back")
        .Field("rollback_window", &NetSettings::rollback_window).Range(1, net::rollback::kWidestWindow)
            .Description("In a rollback game, frames that a machine may run beyond the last confirmed one");
    types.Component<Replicated>("Replicated").Category("Multiplayer")
        .Description("Makes a server spawn its entity on the clients, and keep it current there")
        .Check(net::CheckReplicated).OnReached(net::NoteReplicatedReached)
        .Field("owner", &Replicated::owner).Range(0, INT32_MAX).Replicated()
            .Description("The client whose input drives it; 0 for the server")
        .Field("predicted", &Replicated::predicted).Replicated()
            .Description("Whether its owner runs it ahead of the server")
        .Field("always", &Replicated::always).Description("Whether it is of interest at any distance")
        .Field("fields", &Replicated::fields).Description("To share besides those that are marked, each as Model.color")
        .Field("source", &Replicated::source, Access::Private)
        .Field("index", &Replicated::index, Access::Private)
        .Field("batch", &Replicated::batch, Access::Private);
    types.System<Net>("Net", "net").Description("Multiplayer. A game that runs alone is a server with no clients")
        .Property("is_server", &Net::is_server).Description("Whether this machine is the authority")
        .Property("is_client", &Net::is_client).Description("Whether this machine follows a server")
        .Property("client", &Net::client).Description("This client's number; 0 on a server")
        .Property("server_time", &Net::server_time).Description("The server's tick_time, as far as it is known here")
        .Property("reconciling", &Net::reconciling).Description("Whether ticks are being run again after a correction")
        .Method("Clients", &Net::Clients).Description("The numbers of a server's clients, in order")
        .Method("Owns", &Net::Owns, {"entity"}).Description("Whether this machine's input drives it")
        .Method("SetViewpoint", &Net::SetViewpoint, {"client", "viewpoint"})
            .Description("Limits what a client is sent to what is of interest from an entity")
        .Method("Kick", &Net::Kick, {"client", "reason"}).Description("Drops a client once the frame is over")
        .Method("Raycast", &Net::Raycast, {"client", "origin", "direction", "distance", kFilter})
            .Description("physics.Raycast with replicated bodies and characters where that client saw them")
        .Method("RaycastAll", &Net::RaycastAll, {"client", "origin", "direction", "distance", kFilter})
            .Description("The same for physics.RaycastAll")
        .Method("NameOf", &Net::NameOf, {"client"}).Description("The name that a client sent, or an empty string")
        .Method("IdentityOf", &Net::IdentityOf, {"client"})
            .Description("A one-way hash of a client's name and token; empty if it sent no token")
        .Method("IsAway", &Net::IsAway, {"client"}).Description("Whether its place is being kept for it to come back")
        .Method("Refuse", &Net::Refuse, {"client", "reason"})
            .Description("In a listener of client.asking, turns that client away")
        .Method("AddTestClient", &Net::AddTestClient)
            .Description("For a test: lets a client without a connection join at once, and returns its number")
        .Method("AddNamedTestClient", &Net::AddNamedTestClient, {"name", "token"})
            .Description("For a test: the same with a name and a token. It returns 0 if the client is refused")
        .Method("DisconnectTestClient", &Net::DisconnectTestClient, {"client"})
            .Description("For a test: as if its connection were lost")
        .Method("SetTestInput", &Net::SetTestInput, {"client", "action", "value"})
            .Description("For a test: that client's input from the next frame on")
        .Method("RemoveTestClient", &Net::RemoveTestClient, {"client"})
            .Description("For a test: lets it leave at once");
    // clang-format on
    types.AddLoadStep(net::LoadNet);
}

}  // namespace tickwork
