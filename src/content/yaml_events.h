#pragma once

// libfyaml's stream of events, in C++ terms.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <libfyaml.h>

#include "content/yaml_text.h"

namespace tickwork::content {

struct YamlEvent {
    enum class Kind : std::uint8_t { Scalar, Alias, ListStart, MapStart, End };

    Kind kind = Kind::End;
    /// Bytes into the text, to its anchor or tag if it has one. None for a value that is left out.
    std::optional<std::size_t> offset;
    bool plain = false;      ///< Whether a scalar is neither quoted nor a block.
    bool bracketed = false;  ///< Whether a list or a map opens with `[` or `{`.
    std::string_view text;   ///< A scalar's value, or the anchor that an alias names.
    std::string_view anchor;
    std::string_view tag;
};

/// What libfyaml could not parse, in its own words.
struct SyntaxError : Flaw {};

class YamlEvents {
public:
    /// `text` must outlive it.
    explicit YamlEvents(std::string_view text);
    YamlEvents(const YamlEvents&) = delete;
    YamlEvents& operator=(const YamlEvents&) = delete;
    ~YamlEvents();

    /// The nodes of every document in turn, and then nothing. An event's text lasts until the next call.
    /// Throws SyntaxError.
    std::optional<YamlEvent> Next();

private:
    [[nodiscard]] YamlEvent Scalar(fy_token* token);
    [[nodiscard]] YamlEvent Collection(YamlEvent::Kind kind, fy_token* token);
    [[nodiscard]] YamlEvent WithProperties(YamlEvent event, fy_token* anchor, fy_token* tag) const;
    [[nodiscard]] std::string_view BlockText(fy_token* token);
    [[nodiscard]] SyntaxError LastError() const;

    std::string_view text_;
    std::unique_ptr<fy_diag, void (*)(fy_diag*)> diagnostics_;
    std::unique_ptr<fy_parser, void (*)(fy_parser*)> parser_;
    fy_event* event_ = nullptr;  ///< Owned; the last one read.
    std::size_t read_ = 0;       ///< Where the last scalar ended.
    std::string block_;          ///< The value of the last block scalar.
};

}  // namespace tickwork::content
