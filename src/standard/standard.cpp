#include "tickwork/standard/standard.h"

#include "tickwork/script/script.h"
#include "tickwork/state/state.h"
#include "tickwork/track/track.h"

namespace tickwork {

Registry StandardTypes() {
    Registry types;
    AddScripting(types);
    AddTriggerLines(types);
    AddState(types);
    return types;
}

}  // namespace tickwork
