#include "angelscript_game.h"

#include <regex>

#include "scenery.h"

namespace tickwork::bench {

using namespace AngelScript;

namespace {

constexpr std::string_view kComponentBase = R"(
class Component { Entity@ entity; void OnInit() {} void OnUpdate(float dt) {} void OnDestroy() {} }
)";

/// The base class, and `T::AddTo` for each class that derives from it.
std::string PreludeFor(const std::string& source) {
    std::string prelude(kComponentBase);
    const std::regex component(R"(class (\w+) : Component)");
    for (std::sregex_iterator each(source.begin(), source.end(), component), end; each != end; ++each)
        prelude +=
            each->format("namespace $1 { ::$1@ AddTo(Entity@ e) { ::$1 c; @c.entity = e; Adopt(@c); return c; } }\n");
    return prelude;
}

}  // namespace

AngelScriptGame::AngelScriptGame(const std::string& source) {
    engine_->SetEngineProperty(asEP_AUTO_GARBAGE_COLLECT, 0);  // It would take a step after every callback.
    DeclareVectors();
    DeclareWorld();
    const auto count = [](asIScriptContext* /*context*/, void* steps) { ++*static_cast<std::int64_t*>(steps); };
    engine_.context().SetLineCallback(asFunctionPtr(+count), &steps_, asCALL_CDECL);
    const std::string start = "void Start() { Main::AddTo(null); }";
    engine_.context().Prepare(engine_.Build(source + PreludeFor(source) + start).GetFunctionByName("Start"));
    engine_.context().Execute();
    CallMain("OnInit");
}

AngelScriptGame::~AngelScriptGame() {
    for (const Component& component : components_) component.object->Release();
}

void AngelScriptGame::DeclareVectors() {
    engine_->RegisterObjectType("vec3", sizeof(vec3),
                                asOBJ_VALUE | asOBJ_POD | asOBJ_APP_CLASS | asOBJ_APP_CLASS_ALLFLOATS);
    engine_->RegisterObjectProperty("vec3", "float x", 0);
    const auto construct = [this](const char* declaration, auto lambda) {
        engine_->RegisterObjectBehaviour("vec3", asBEHAVE_CONSTRUCT, declaration, asFunctionPtr(+lambda),
                                         asCALL_CDECL_OBJFIRST);
    };
    construct("void f()", [](vec3* self) { *self = vec3(0); });
    construct("void f(float, float, float)", [](vec3* self, float x, float y, float z) { *self = {x, y, z}; });
    const auto method = [this](const char* declaration, auto lambda) {
        engine_->RegisterObjectMethod("vec3", declaration, asFunctionPtr(+lambda), asCALL_CDECL_OBJFIRST);
    };
    method("vec3 opAdd(const vec3 &in) const", [](const vec3& a, const vec3& b) { return a + b; });
    method("vec3 opSub(const vec3 &in) const", [](const vec3& a, const vec3& b) { return a - b; });
    method("vec3 opMul(float) const", [](const vec3& a, float scale) { return a * scale; });
    method("float Length() const", [](const vec3& a) { return glm::length(a); });
    method("vec3 Normalized() const", [](const vec3& a) { return a / glm::length(a); });
}

void AngelScriptGame::DeclareWorld() {
    engine_->RegisterObjectType("Entity", 0, asOBJ_REF | asOBJ_NOCOUNT);
    engine_->RegisterObjectMethod("Entity", "vec3 get_position() const property",
                                  asFunctionPtr(+[](const vec3* position) { return *position; }),
                                  asCALL_CDECL_OBJFIRST);
    engine_->RegisterObjectMethod("Entity", "void set_position(const vec3 &in) property",
                                  asFunctionPtr(+[](vec3* position, const vec3& to) { *position = to; }),
                                  asCALL_CDECL_OBJFIRST);
    engine_->RegisterObjectType("World", 0, asOBJ_REF | asOBJ_NOHANDLE);
    engine_->RegisterObjectMethod(
        "World", "Entity@ Spawn(const string &in)",
        asFunctionPtr(+[](AngelScriptGame* game, const std::string& prefab) { return game->Spawn(prefab); }),
        asCALL_CDECL_OBJFIRST);
    engine_->RegisterGlobalProperty("World world", this);
    engine_.Bind<&AngelScriptGame::Adopt>("void Adopt(? &in)", *this);
    engine_.Bind<&AngelScriptGame::Print>("void Print(const string &in)", *this);
}

void AngelScriptGame::Adopt(void* handle, int /*type*/) {
    asIScriptObject* object = *static_cast<asIScriptObject**>(handle);
    object->AddRef();
    components_.push_back({object, object->GetObjectType()->GetMethodByName("OnUpdate", false)});
}

void AngelScriptGame::CallMain(const char* method) {
    asIScriptContext& context = engine_.context();
    asIScriptObject* main = components_.at(0).object;
    context.Prepare(main->GetObjectType()->GetMethodByName(method));
    context.SetObject(main);
    if (context.Execute() != asEXECUTION_FINISHED) Fail("{} failed under AngelScript", method);
}

void AngelScriptGame::Frame() {
    asIScriptContext& context = engine_.context();
    for (const Component& component : components_) {
        context.Prepare(component.update);
        context.SetObject(component.object);
        context.SetArgFloat(0, kDt);
        context.Execute();
    }
    asUINT objects = 0;
    engine_->GetGCStatistics(&objects);
    if (objects <= 2 * survivors_) return;
    engine_->GarbageCollect();
    engine_->GetGCStatistics(&survivors_);
}

std::string AngelScriptGame::Finish() {
    CallMain("OnDestroy");
    return printed_;
}

}  // namespace tickwork::bench
