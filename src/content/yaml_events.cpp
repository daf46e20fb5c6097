#include "content/yaml_events.h"

#include <algorithm>
#include <new>

namespace tickwork::content {
namespace {

constexpr std::string_view kWhiteSpace = " \t\n";

template <class T>
T* Allocated(T* object) {
    if (object == nullptr) throw std::bad_alloc();
    return object;
}

fy_diag* MakeSilentDiagnostics() {
    fy_diag_cfg settings{};
    fy_diag_cfg_default(&settings);
    settings.fp = nullptr;
    settings.level = FYET_ERROR;
    fy_diag* diagnostics = Allocated(fy_diag_create(&settings));
    fy_diag_set_collect_errors(diagnostics, true);
    return diagnostics;
}

fy_parser* MakeParser(fy_diag* diagnostics) {
    // People put a closing bracket under its key, where the specification wants it indented.
    constexpr unsigned kFlags = FYPCF_QUIET | FYPCF_DEFAULT_VERSION_1_2 | FYPCF_SLOPPY_FLOW_INDENTATION;
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): its enumerators are bits.
    const fy_parse_cfg settings{.flags = static_cast<fy_parse_cfg_flags>(kFlags), .diag = diagnostics};
    return Allocated(fy_parser_create(&settings));
}

// A token leaves out the sign that opens it: a quote, `&`, `*`, or the first line of a block scalar.
std::size_t StartOf(fy_token* token) { return fy_token_start_mark(token)->input_pos; }
std::size_t EndOf(fy_token* token) { return fy_token_end_mark(token)->input_pos; }

std::string_view TextOf(fy_token* token) {
    std::size_t size = 0;
    const char* text = Allocated(fy_token_get_text(token, &size));
    return {text, size};
}

/// Folding keeps every line break before an indented line, but libfyaml 0.7 drops one if there are several.
void RestoreBreaksBeforeIndents(std::string_view source, std::string& folded) {
    std::string restored;
    // The two have the same words, and differ only in the gaps between them.
    for (std::size_t at = 0, source_at = 0; at < folded.size(); ++at, ++source_at) {
        const std::size_t word = folded.find_first_not_of(kWhiteSpace, at);
        const std::size_t source_word = source.find_first_not_of(kWhiteSpace, source_at);
        std::string gap = folded.substr(at, word - at);
        if (word == std::string::npos || source_word == std::string_view::npos) {
            restored += gap;
            break;
        }
        const auto breaks = std::ranges::count(source.substr(source_at, source_word - source_at), '\n');
        if (gap.find('\n') != std::string::npos && !gap.ends_with('\n') && std::ranges::count(gap, '\n') < breaks)
            gap.insert(gap.find('\n'), 1, '\n');
        restored.append(gap).push_back(folded[word]);
        at = word;
        source_at = source_word;
    }
    folded = std::move(restored);
}

}  // namespace

YamlEvents::YamlEvents(std::string_view text)
    : text_(text),
      diagnostics_(MakeSilentDiagnostics(), fy_diag_destroy),
      parser_(MakeParser(diagnostics_.get()), fy_parser_destroy) {
    if (fy_parser_set_string(parser_.get(), text.data(), text.size()) != 0) throw std::bad_alloc();
}

YamlEvents::~YamlEvents() { fy_parser_event_free(parser_.get(), event_); }

std::optional<YamlEvent> YamlEvents::Next() {
    using Kind = YamlEvent::Kind;
    for (;;) {
        fy_parser_event_free(parser_.get(), event_);
        event_ = fy_parser_parse(parser_.get());
        if (event_ == nullptr) throw LastError();
        switch (event_->type) {
            case FYET_SCALAR:
                return WithProperties(Scalar(event_->scalar.value), event_->scalar.anchor, event_->scalar.tag);
            case FYET_ALIAS:
                return YamlEvent{.kind = Kind::Alias,
                                 .offset = StartOf(event_->alias.anchor) - 1,
                                 .text = TextOf(event_->alias.anchor)};
            case FYET_SEQUENCE_START:
                return WithProperties(Collection(Kind::ListStart, event_->sequence_start.sequence_start),
                                      event_->sequence_start.anchor, event_->sequence_start.tag);
            case FYET_MAPPING_START:
                return WithProperties(Collection(Kind::MapStart, event_->mapping_start.mapping_start),
                                      event_->mapping_start.anchor, event_->mapping_start.tag);
            case FYET_SEQUENCE_END:
            case FYET_MAPPING_END:
                return YamlEvent{};
            case FYET_STREAM_END:
                return std::nullopt;
            default:
                break;
        }
    }
}

YamlEvent YamlEvents::Scalar(fy_token* token) {
    YamlEvent event{.kind = YamlEvent::Kind::Scalar, .plain = true};
    if (token == nullptr) return event;
    const fy_scalar_style style = fy_token_scalar_style(token);
    const bool is_block = style == FYSS_LITERAL || style == FYSS_FOLDED;
    event.plain = style == FYSS_PLAIN;
    event.text = is_block ? BlockText(token) : TextOf(token);
    event.offset = is_block ? text_.find_first_of("|>", read_) : StartOf(token) - (event.plain ? 0 : 1);
    read_ = EndOf(token);
    return event;
}

YamlEvent YamlEvents::Collection(YamlEvent::Kind kind, fy_token* token) {
    if (token == nullptr) return {.kind = kind, .offset = read_};
    const fy_token_type type = fy_token_get_type(token);
    return {.kind = kind,
            .offset = StartOf(token),
            .bracketed = type == FYTT_FLOW_SEQUENCE_START || type == FYTT_FLOW_MAPPING_START};
}

YamlEvent YamlEvents::WithProperties(YamlEvent event, fy_token* anchor, fy_token* tag) const {
    if (anchor != nullptr) {
        event.anchor = TextOf(anchor);
        event.offset = StartOf(anchor) - 1;
    }
    if (tag != nullptr) {
        event.tag = TextOf(tag);
        event.offset = std::min(StartOf(tag), event.offset.value_or(text_.size()));
    }
    return event;
}

std::string_view YamlEvents::BlockText(fy_token* token) {
    const std::string_view source = text_.substr(StartOf(token), EndOf(token) - StartOf(token));
    if (source.find_first_not_of(' ') == std::string_view::npos) return {};
    // Piece by piece, because the length that libfyaml 0.7 works out for the whole can be too great.
    const std::unique_ptr<fy_token_iter, void (*)(fy_token_iter*)> pieces(Allocated(fy_token_iter_create(token)),
                                                                          fy_token_iter_destroy);
    block_.clear();
    int status = 0;
    for (const fy_iter_chunk* piece = nullptr;
         (piece = fy_token_iter_chunk_next(pieces.get(), piece, &status)) != nullptr;) {
        block_.append(piece->str, piece->len);
    }
    if (status != 0) throw SyntaxError{{StartOf(token), "this block of text cannot be read"}};

    if (fy_token_scalar_style(token) == FYSS_FOLDED) RestoreBreaksBeforeIndents(source, block_);
    // Where the file ends without a line break, so does the value.
    const bool ends_file = source.find('\n', source.find_last_not_of(kWhiteSpace)) == std::string_view::npos;
    if (ends_file && block_.ends_with('\n') && !text_.ends_with('\n') && EndOf(token) == text_.size())
        block_.pop_back();
    return block_;
}

SyntaxError YamlEvents::LastError() const {
    void* cursor = nullptr;
    const fy_diag_error* error = fy_diag_errors_iterate(diagnostics_.get(), &cursor);
    if (error == nullptr) return {{read_, "what starts here cannot be parsed"}};
    return {{error->fyt != nullptr ? std::min(StartOf(error->fyt), text_.size()) : read_, error->msg}};
}

}  // namespace tickwork::content
