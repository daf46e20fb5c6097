#include "state/recording.h"

#include <algorithm>

#include "base/fail.h"
#include "reflect/encoding.h"
#include "state/rehearsal.h"

namespace tickwork::state {

Recording::Recording(std::string bytes) : bytes_(std::move(bytes)) {
    container = OpenContainer(bytes_);
    if (container.kind != FileKind::Recording) Fail("it is a save; `run --load` resumes one");
    start = Read(0);
    test = detail::Optional<std::string>(start, "test");
    load_options.with_tests = start["with_tests"].As<bool>();
    for (const Value& setting : start["settings"].As<Value::List>()) {
        const auto& pair = setting.As<Value::List>();
        if (pair.size() != 2) Fail("a setting is impossible");
        load_options.settings.emplace_back(pair[0].As<std::string>(), pair[1].As<std::string>());
    }
    for (std::size_t index = 1; index < container.records.size(); ++index) {
        const Value record = Read(index);
        if (record.If<Value::Map>() != nullptr) continue;
        const auto& items = record.As<Value::List>();
        if (items.size() < kIntake) Fail("a frame is incomplete");
        lengths.emplace_back(items[kLength].AsInteger());
        if (items.size() > kIntake && !Rehearsal::SaveIn(detail::ToText(items[kIntake].As<Value::Bytes>())).empty())
            loads_.push_back(index);
    }
}

Value Recording::Read(std::size_t record) const { return detail::Decode(container.records.at(record)); }

std::string Recording::SaveLoadedNear(std::size_t record) const {
    if (loads_.empty()) return "";
    const auto distance = [record](std::size_t load) { return std::max(load, record) - std::min(load, record); };
    const Value frame = Read(std::ranges::min(loads_, {}, distance));
    return std::string(Rehearsal::SaveIn(detail::ToText(frame.As<Value::List>()[kIntake].As<Value::Bytes>())));
}

}  // namespace tickwork::state
