#include "script/library/library.h"

#include "script/library/binder.h"

namespace tickwork::script {

void DeclareLibrary(Api& api) {
    DeclareSupport(api.program());
    api.OnArray(DeclareArray);
    DeclareMath(api);
    DeclareVectors(api);
    DeclareString(api);
    DeclareNumberText(api);
    DeclareDictionary(api);
    Binder(api, nullptr, true)
        .Global("void throw(const string &in message)", [](const std::string& message) { throw Error(message); })
        .Global("string getExceptionInfo()", [](Machine& machine) { return machine.caught(); });
}

}  // namespace tickwork::script
