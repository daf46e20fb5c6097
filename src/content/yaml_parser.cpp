#include "content/yaml_parser.h"

#include <algorithm>
#include <sstream>
#include <unordered_map>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "content/bounds.h"
#include "content/problems.h"
#include "content/yaml_text.h"

namespace tickwork::content {
namespace {

constexpr std::string_view kStandardTag = "tag:yaml.org,2002:";
constexpr std::size_t kProgressStep = 1 << 18;  // bytes

void Raise(std::optional<Flaw> flaw) {
    if (flaw) throw std::move(*flaw);
}

bool IsMergeKey(const Node& key) { return key.text == "<<" && !key.quoted; }

class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(const YamlFile& file, std::pmr::memory_resource& memory, Problems& problems,
                const YamlFile::Progress& progress)
        : file_(file), allocator_(&memory), problems_(problems), progress_(progress) {}

    const Node* Build() {
        std::istringstream stream(WithoutIdleTabs(file_.text()));
        YAML::Parser parser(stream);
        if (!parser.HandleNextDocument(*this)) return Make(YAML::Mark(), Shape::Null);
        const Node* root = children_.back();
        // A `---` with nothing after it is no second document.
        if (parser.HandleNextDocument(*this) &&
            (children_.back()->shape != Shape::Null || parser.HandleNextDocument(*this))) {
            throw Flaw{children_.back()->offset, "a second YAML document starts here; a file holds one"};
        }
        if (last_quote_) Raise(FindOpenQuote(file_.text(), *last_quote_));
        return root;
    }

    /// Says in plain words what yaml-cpp stumbled on.
    [[nodiscard]] Flaw Explain(const YAML::Exception& error) const {
        const std::size_t offset = OffsetOf(error.mark);
        if (auto tab = TabOnLine(offset)) return *tab;
        if (!open_.empty() &&
            (error.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW || error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW)) {
            const Node& open = *open_.back().node;
            return {open.offset, fmt::format("this '{}' is not closed, or a comma is missing, by line {}",
                                             open.shape == Shape::List ? '[' : '{', file_.PlaceOf(offset).line)};
        }
        if (error.msg == YAML::ErrorMsg::MAP_VALUE) {
            return {offset, "unexpected ':'; check the indentation, and put text that holds ': ' in quotes"};
        }
        if (error.msg == YAML::ErrorMsg::END_OF_MAP || error.msg == YAML::ErrorMsg::END_OF_SEQ) {
            return {offset, "this does not line up with the lines before it; check the indentation"};
        }
        return {offset, "invalid YAML: " + error.msg};
    }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        Node* node = Make(mark, Shape::Null);
        const std::string_view rest = std::string_view(file_.text()).substr(node->offset);
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n,:]}"));
        const bool is_next_key = !AtKey() && rest.substr(word.size()).starts_with(':');
        if (!is_next_key && (word == "~" || word == "null" || word == "Null" || word == "NULL")) {
            node->text = word;
        } else if (!open_.empty() && children_.size() > open_.back().first_child) {
            node->offset = children_.back()->offset;  // The mark is of the next token, perhaps lines away.
        }
        if (AtKey() && !node->text.empty()) node->shape = Shape::Scalar;
        Finish(node, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) throw Flaw{OffsetOf(mark), "this alias is inside the value that it stands for"};
        alias_weight_ += found->second.node->weight;
        if (alias_weight_ > kMostAliasWeight) {
            throw Flaw{OffsetOf(mark), fmt::format("aliases expand past the limit of {} values", kMostAliasWeight)};
        }
        if (open_.size() + found->second.height > kMostNesting) throw TooDeep(OffsetOf(mark));
        Finish(found->second.node, YAML::NullAnchor, found->second.height);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        Node* node = Make(mark, Shape::Scalar, tag);
        const std::string_view source = std::string_view(file_.text()).substr(node->offset);
        node->quoted = tag == "!" || tag.ends_with(":str");
        node->weight += static_cast<std::uint32_t>(value.size() / kBytesPerWeight);
        node->text = source.starts_with(value) ? source.substr(0, value.size())
                                               : std::string_view(Keep<char>(value).data(), value.size());
        if (source.starts_with('"') || source.starts_with('\'')) last_quote_ = node->offset;
        Finish(node, anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        Begin(Make(mark, Shape::List, tag), anchor, style);
    }
    void OnSequenceEnd() override { End(); }

    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        Begin(Make(mark, Shape::Map, tag), anchor, style);
    }
    void OnMapEnd() override { End(); }

private:
    struct Open {
        Node* node;
        YAML::anchor_t anchor;
        std::size_t first_child;
        bool flow;
        std::size_t height = 1;  ///< Levels of lists and maps from here down.
    };

    struct Anchored {
        const Node* node;
        std::size_t height;
    };

    [[nodiscard]] std::size_t OffsetOf(const YAML::Mark& mark) const {
        return std::min(static_cast<std::size_t>(std::max(mark.pos, 0)), file_.text().size());
    }

    [[nodiscard]] bool AtKey() const {
        return !open_.empty() && open_.back().node->shape == Shape::Map &&
               (children_.size() - open_.back().first_child) % 2 == 0;
    }

    [[nodiscard]] std::optional<Flaw> TabOnLine(std::size_t offset) const {
        if (!open_.empty() && open_.back().flow) return std::nullopt;
        const std::string_view line = file_.LineAt(offset);
        return FindTab(line, static_cast<std::size_t>(line.data() - file_.text().data()));
    }

    template <class T>
    std::span<const T> Keep(std::span<const T> items) {
        T* kept = allocator_.allocate_object<T>(items.size());
        std::uninitialized_copy(items.begin(), items.end(), kept);
        return {kept, items.size()};
    }

    Node* Make(const YAML::Mark& mark, Shape shape, std::string_view tag = {}) {
        const std::size_t offset = OffsetOf(mark);
        if (has_tabs_ && shape != Shape::Null) Raise(TabOnLine(offset));
        if (progress_ && offset >= next_report_) {
            progress_(offset);
            next_report_ = offset + kProgressStep;
        }
        Node* node = allocator_.new_object<Node>(
            Node{.file = &file_, .offset = static_cast<std::uint32_t>(offset), .shape = shape});
        if (tag.size() > 1 && !tag.starts_with(kStandardTag)) {
            problems_.Error(*node, "unknown YAML tag '{}'; put text that starts with '!' in quotes", tag);
        }
        return node;
    }

    void Begin(Node* node, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
        if (open_.size() == kMostNesting) throw TooDeep(node->offset);
        open_.push_back({node, anchor, children_.size(), style == YAML::EmitterStyle::Flow});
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
        Finish(open.node, open.anchor, open.height);
    }

    void Finish(const Node* node, YAML::anchor_t anchor, std::size_t height = 0) {
        if (anchor != YAML::NullAnchor) anchors_[anchor] = {node, height};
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
    bool has_tabs_ = file_.text().find('\t') != std::string::npos;
    std::size_t next_report_ = 0;
    std::vector<Open> open_;
    std::vector<const Node*> children_;  ///< Of every open node, outermost first.
    std::unordered_map<YAML::anchor_t, Anchored> anchors_;
    std::uint64_t alias_weight_ = 0;
    std::optional<std::size_t> last_quote_;  ///< yaml-cpp lets an open quote swallow the rest of the file.
};

}  // namespace

const Node* ParseTree(const YamlFile& file, std::pmr::memory_resource& memory, Problems& problems,
                      const YamlFile::Progress& progress) {
    TreeBuilder builder(file, memory, problems, progress);
    Flaw flaw;
    try {
        Raise(FindUnreadable(file.text()));
        return builder.Build();
    } catch (const Flaw& found) {
        flaw = found;
    } catch (const YAML::Exception& error) {
        flaw = builder.Explain(error);
    }
    problems.Report({.file = &file, .offset = static_cast<std::uint32_t>(flaw.offset)}, std::move(flaw.message));
    return nullptr;
}

}  // namespace tickwork::content
