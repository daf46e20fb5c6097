#pragma once

// The AngelScript library, as the oracle of the tests and a peer of the benchmarks.

#include <string>
#include <utility>

#include <angelscript.h>
#include <angelscript/scriptarray.h>
#include <angelscript/scriptdictionary.h>
#include <angelscript/scriptstdstring.h>

#include "base/fail.h"

namespace tickwork::test {

/// An engine with the library's own strings, arrays and dictionaries.
class AngelScriptEngine {
public:
    AngelScriptEngine() {
        using namespace AngelScript;
        engine_->SetEngineProperty(asEP_BUILD_WITHOUT_LINE_CUES, 1);
        engine_->SetMessageCallback(asFunctionPtr(Hear), this, asCALL_CDECL);
        RegisterScriptArray(engine_, true);
        RegisterStdString(engine_);
        RegisterScriptDictionary(engine_);
    }
    AngelScriptEngine(const AngelScriptEngine&) = delete;
    AngelScriptEngine& operator=(const AngelScriptEngine&) = delete;
    ~AngelScriptEngine() {
        context_->Release();
        engine_->ShutDownAndRelease();
    }

    AngelScript::asIScriptEngine* operator->() const { return engine_; }
    [[nodiscard]] AngelScript::asIScriptContext& context() const { return *context_; }

    /// Declares a global function that is a member function of `object`.
    template <auto kMethod, class Object>
    void Bind(const char* declaration, Object& object) {
        using namespace AngelScript;
        engine_->RegisterGlobalFunction(declaration, asSMethodPtr<sizeof(kMethod)>::Convert(kMethod),
                                        asCALL_THISCALL_ASGLOBAL, &object);
    }

    /// Replaces the last module. Throws Error with the compiler's messages.
    AngelScript::asIScriptModule& Build(const std::string& source) {
        AngelScript::asIScriptModule& module = *engine_->GetModule("main", AngelScript::asGM_ALWAYS_CREATE);
        module.AddScriptSection("main.as", source.c_str(), source.size());
        if (module.Build() < 0) Fail("AngelScript refuses the script:\n{}", std::exchange(errors_, {}));
        return module;
    }

private:
    static void Hear(const AngelScript::asSMessageInfo* message, void* self) {
        if (message->type == AngelScript::asMSGTYPE_ERROR)
            static_cast<AngelScriptEngine*>(self)->errors_ +=
                fmt::format("{}:{}: {}\n", message->row, message->col, message->message);
    }

    AngelScript::asIScriptEngine* engine_ = AngelScript::asCreateScriptEngine();
    AngelScript::asIScriptContext* context_ = engine_->CreateContext();
    std::string errors_;
};

}  // namespace tickwork::test
