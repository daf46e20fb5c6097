#include "content/yaml_parser.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <unordered_map>

#include "content/bounds.h"
#include "content/problems.h"
#include "content/yaml_events.h"

namespace tickwork::content {
namespace {

constexpr std::string_view kStandardTag = "tag:yaml.org,2002:";
constexpr std::size_t kProgressStep = 1 << 18;  // bytes
/// Each slip that is forgiven has the file parsed again. Past so many bytes of that, the next is an error.
constexpr std::size_t kMostBytesParsedAgain = 64 << 20;

bool IsMergeKey(const Node& key) { return key.text == "<<" && !key.quoted; }
bool SpellsNull(std::string_view word) {
    return word.empty() || word == "~" || word == "null" || word == "Null" || word == "NULL";
}

class TreeBuilder {
public:
    TreeBuilder(const YamlFile& file, std::pmr::memory_resource& memory, Problems& problems,
                const YamlFile::Progress& progress)
        : file_(file), allocator_(&memory), problems_(problems), progress_(progress) {}

    /// `text` is the file's, but for what was forgiven. Throws Flaw.
    const Node* Build(std::string_view text) {
        open_.clear();
        children_.clear();
        anchors_.clear();
        alias_weight_ = 0;
        YamlEvents events(text);
        while (const std::optional<YamlEvent> event = events.Next()) {
            // A `---` with nothing after it is no second document.
            if (open_.empty() && !children_.empty() && event->offset)
                throw Flaw{*event->offset, "a second YAML document starts here; a file holds one"};
            switch (event->kind) {
                case YamlEvent::Kind::Scalar:
                    AddScalar(*event);
                    break;
                case YamlEvent::Kind::Alias:
                    AddAlias(*event);
                    break;
                case YamlEvent::Kind::ListStart:
                    Begin(*event, Shape::List);
                    break;
                case YamlEvent::Kind::MapStart:
                    Begin(*event, Shape::Map);
                    break;
                case YamlEvent::Kind::End:
                    End();
                    break;
            }
        }
        assert(open_.empty());
        return children_.empty() ? Make({}, Shape::Null) : children_.front();
    }

    /// The innermost bracket that was open at a syntax error, if that is the likely cause.
    [[nodiscard]] std::optional<Flaw> FindOpenBracket(const SyntaxError& error) const {
        const auto open = std::ranges::find(open_.rbegin(), open_.rend(), true, &Open::bracketed);
        const auto says = [&](std::string_view words) { return error.message.find(words) != std::string::npos; };
        if (open == open_.rend() || !(error.offset == file_.text().size() || says("without a closing") ||
                                      says("missing comma") || says("mismatched") || says("in flow mode"))) {
            return std::nullopt;
        }
        return Flaw{open->node->offset,
                    fmt::format("this '{}' is not closed, or a comma is missing, by line {}",
                                open->node->shape == Shape::List ? '[' : '{', file_.PlaceOf(error.offset).line)};
    }

private:
    struct Anchored {
        const Node* node = nullptr;
        std::optional<std::size_t> height;  ///< None while the node is open.
    };

    struct Open {
        Node* node;
        Anchored* anchor;  ///< Or null.
        std::size_t first_child;
        bool bracketed;
        std::size_t height = 1;  ///< Levels of lists and maps from here down.
    };

    [[nodiscard]] bool AtKey() const {
        return !open_.empty() && open_.back().node->shape == Shape::Map &&
               (children_.size() - open_.back().first_child) % 2 == 0;
    }

    /// A value that is left out is shown at its key, or at whatever else came before it.
    [[nodiscard]] std::size_t OffsetOf(const YamlEvent& event) const {
        if (event.offset || open_.empty()) return event.offset.value_or(0);
        return children_.size() > open_.back().first_child ? children_.back()->offset : open_.back().node->offset;
    }

    template <class T>
    std::span<const T> Keep(std::span<const T> items) {
        T* kept = allocator_.allocate_object<T>(items.size());
        std::uninitialized_copy(items.begin(), items.end(), kept);
        return {kept, items.size()};
    }

    Node* Make(const YamlEvent& event, Shape shape) {
        const std::size_t offset = OffsetOf(event);
        assert(offset <= file_.text().size());
        if (progress_ && offset >= next_report_) {
            progress_(offset);
            next_report_ = offset + kProgressStep;
        }
        Node* node = allocator_.new_object<Node>(
            Node{.file = &file_, .offset = static_cast<std::uint32_t>(offset), .shape = shape});
        if (event.tag.size() > 1 && !event.tag.starts_with(kStandardTag)) {
            problems_.Error(*node, "unknown YAML tag '{}'; put text that starts with '!' in quotes", event.tag);
        }
        return node;
    }

    Anchored* Anchor(std::string_view name, Anchored anchored) {
        return name.empty() ? nullptr : &(anchors_[std::string(name)] = anchored);
    }

    void AddScalar(const YamlEvent& event) {
        const bool is_null = event.plain && event.tag.empty() && SpellsNull(event.text);
        Node* node = Make(event, is_null && (event.text.empty() || !AtKey()) ? Shape::Null : Shape::Scalar);
        node->quoted = event.tag.empty() ? !event.plain : event.tag == "!" || event.tag.ends_with(":str");
        node->weight += static_cast<std::uint32_t>(event.text.size() / kBytesPerWeight);
        const std::string_view source = std::string_view(file_.text()).substr(node->offset, event.text.size());
        const bool is_dash = source == "-" && event.text.front() == kDashStandIn;
        node->text = source == event.text || is_dash
                         ? source
                         : std::string_view(Keep<char>(event.text).data(), event.text.size());
        Anchor(event.anchor, {node, 0});
        Finish(node, 0);
    }

    void AddAlias(const YamlEvent& event) {
        const std::size_t offset = OffsetOf(event);
        const auto found = anchors_.find(event.text);
        if (found == anchors_.end()) {
            throw Flaw{offset,
                       fmt::format("there is no anchor '&{}' before this; put text that starts with '*' in quotes",
                                   event.text)};
        }
        const auto [node, height] = found->second;
        if (!height) throw Flaw{offset, "this alias is inside the value that it stands for"};
        alias_weight_ += node->weight;
        if (alias_weight_ > kMostAliasWeight)
            throw Flaw{offset, fmt::format("aliases expand past the limit of {} values", kMostAliasWeight)};
        if (open_.size() + *height > kMostNesting) throw TooDeep(offset);
        Finish(node, *height);
    }

    void Begin(const YamlEvent& event, Shape shape) {
        Node* node = Make(event, shape);
        if (open_.size() == kMostNesting) throw TooDeep(node->offset);
        open_.push_back({node, Anchor(event.anchor, {node}), children_.size(), event.bracketed});
    }

    void End() {
        const Open open = open_.back();
        open_.pop_back();
        const std::span<const Node* const> children = std::span(children_).subspan(open.first_child);
        for (const Node* child : children) open.node->weight += child->weight;
        if (open.node->shape == Shape::List) {
            open.node->items = Keep(children);
        } else {
            open.node->entries = Keep<Entry>(Pair(children));
        }
        children_.resize(open.first_child);
        // Something inside may have taken the anchor's name since.
        if (open.anchor != nullptr && open.anchor->node == open.node) open.anchor->height = open.height;
        Finish(open.node, open.height);
    }

    void Finish(const Node* node, std::size_t height) {
        if (!open_.empty()) open_.back().height = std::max(open_.back().height, height + 1);
        children_.push_back(node);
    }

    /// Turns alternating keys and values into entries with distinct keys.
    std::vector<Entry> Pair(std::span<const Node* const> children) {
        std::vector<Entry> written;
        std::unordered_map<std::string_view, const Node*> keys;
        for (std::size_t i = 0; i + 1 < children.size(); i += 2) {
            const Node& key = *children[i];
            if (key.shape != Shape::Scalar) {
                problems_.Error(key, "expected a key, not {}", key.Describe());
            } else if (const auto [first, fresh] = keys.emplace(key.text, &key); fresh || IsMergeKey(key)) {
                written.push_back({&key, children[i + 1]});
            } else if (!key.FollowsDecimalComma()) {
                problems_.Error(key, "duplicate key '{}'; the first is on line {}", key.text,
                                first->second->place().line);
            }
        }
        return keys.contains("<<") ? Merge(written, keys) : written;
    }

    /// Puts the entries that each `<<` brings in its place. The map's own keys win, then earlier ones.
    std::vector<Entry> Merge(const std::vector<Entry>& written,
                             std::unordered_map<std::string_view, const Node*>& keys) {
        std::vector<Entry> entries;
        for (const Entry& entry : written) {
            if (!IsMergeKey(*entry.key)) {
                entries.push_back(entry);
                continue;
            }
            for (const Node* map :
                 entry.value->shape == Shape::List ? entry.value->items : std::span(&entry.value, 1)) {
                if (map->shape != Shape::Map) problems_.Error(*entry.key, "'<<' merges maps, not {}", map->Describe());
                for (const Entry& merged : map->entries) {
                    if (keys.emplace(merged.key->text, merged.key).second) entries.push_back(merged);
                }
            }
        }
        return entries;
    }

    const YamlFile& file_;
    std::pmr::polymorphic_allocator<> allocator_;
    Problems& problems_;
    const YamlFile::Progress& progress_;
    std::size_t next_report_ = 0;
    std::vector<Open> open_;
    std::vector<const Node*> children_;  ///< Of every open node, outermost first.
    std::map<std::string, Anchored, std::less<>> anchors_;
    std::uint64_t alias_weight_ = 0;
};

}  // namespace

const Node* ParseTree(const YamlFile& file, std::pmr::monotonic_buffer_resource& memory, Problems& problems,
                      const YamlFile::Progress& progress) {
    TreeBuilder builder(file, memory, problems, progress);
    std::string text = file.text();
    std::optional<Flaw> flaw = FindUnreadable(text);
    for (std::size_t parsed = 0; !flaw; memory.release()) {
        try {
            return builder.Build(text);
        } catch (const SyntaxError& error) {
            parsed += error.offset;
            if (parsed > kMostBytesParsedAgain || !Forgive(text, error.offset))
                flaw = builder.FindOpenBracket(error).value_or(Explain(text, error));
        } catch (const Flaw& found) {
            flaw = found;
        }
    }
    problems.Report({.file = &file, .offset = static_cast<std::uint32_t>(flaw->offset)}, std::move(flaw->message));
    return nullptr;
}

}  // namespace tickwork::content
