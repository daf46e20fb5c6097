#pragma once

// The lifecycle written the slow, obvious way, and random mischief that can be played on it or on a real World.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "tickwork/base/random.h"

namespace tickwork::test {

/// Entities go by id, which is also their order; components by entity and a number given in order of creation.
class Playground {
public:
    virtual ~Playground() = default;

    virtual std::vector<int> Living() = 0;
    virtual std::vector<int> ComponentsOf(int entity) = 0;
    virtual bool IsAncestorOrSelf(int ancestor, int entity) = 0;
    /// An entity with two components, and with `with_child` a child with one. `parent` may be 0.
    virtual void Spawn(int parent, bool with_child) = 0;
    virtual void Destroy(int entity) = 0;
    virtual void SetParent(int entity, int parent) = 0;
    virtual void SetActive(int entity, bool active) = 0;
    virtual void Send(int entity) = 0;
    virtual void Add(int entity) = 0;
    virtual void Remove(int entity, int component) = 0;
    virtual void SetEnabled(int entity, int component, bool enabled) = 0;
    virtual void SetMuted(int entity, int component, bool muted) = 0;
    virtual void CallLater(int entity, int component, int frames) = 0;
};

/// Logs every callback and now and then does something from inside it.
struct Mischief {
    RandomGenerator random;
    std::vector<std::string> log;
    int allowance = 0;  ///< Acts left in this frame.

    void Heard(Playground& stage, int entity, int component, const std::string& callback) {
        log.push_back(std::to_string(entity) + "." + std::to_string(component) + " " + callback);
        const bool is_common = callback == "Update" || callback == "Tick" || callback.starts_with("Entity");
        if (allowance > 0 && random.Between(0, is_common ? 25 : 4) == 0) Act(stage);
    }

    void Act(Playground& stage) {
        constexpr std::size_t kCrowd = 14;
        --allowance;
        const std::vector<int> living = stage.Living();
        if (living.empty()) return stage.Spawn(0, true);
        const int entity = Pick(living);
        const int other = random.Between(0, 2) == 0 ? 0 : Pick(living);
        const std::vector<int> components = stage.ComponentsOf(entity);
        const bool on = random.Between(0, 2) > 0;
        const int act = random.Between(0, components.empty() ? 6 : 10);
        log.push_back("act " + std::to_string(act) + " on " + std::to_string(entity));
        if (act <= 1 && living.size() < kCrowd) stage.Spawn(other, on);
        if (act == 2) stage.Destroy(entity);
        if (act == 3 && !stage.IsAncestorOrSelf(entity, other)) stage.SetParent(entity, other);
        if (act == 4) stage.SetActive(entity, on);
        if (act == 5) stage.Send(entity);
        if (act == 6) stage.Add(entity);
        if (act == 7) stage.Remove(entity, Pick(components));
        if (act == 8) stage.SetEnabled(entity, Pick(components), on);
        if (act == 9) stage.SetMuted(entity, Pick(components), !on);
        if (act == 10) stage.CallLater(entity, Pick(components), other % 3);
    }

    int Pick(const std::vector<int>& from) {
        return from[static_cast<std::size_t>(random.Between(0, static_cast<int>(from.size()) - 1))];
    }
};

/// It keeps no lists: every pass looks at everything.
class Reference final : public Playground {
public:
    explicit Reference(Mischief& mischief) : mischief_(&mischief) {}

    void RunFrame() {
        for (const int part : All()) {
            if (IsActive(part) && !std::exchange(parts_[part].started, true)) Call(part, "Start");
        }
        ++frame_;
        FireTimers();
        for (const char* callback : {"Update", "Tick"}) {
            for (const int part : All()) {
                if (parts_[part].started) Event(part, callback);
            }
        }
        RunDestruction();
    }

    std::vector<int> Living() override {
        std::vector<int> living;
        for (int id = 1; id < static_cast<int>(nodes_.size()); ++id) {
            if (nodes_[id].alive) living.push_back(id);
        }
        return living;
    }

    std::vector<int> ComponentsOf(int entity) override {
        std::vector<int> alive = nodes_[entity].parts;
        std::erase_if(alive, [&](int part) { return !parts_[part].alive; });
        return alive;
    }

    bool IsAncestorOrSelf(int ancestor, int entity) override {
        return entity != 0 && (entity == ancestor || IsAncestorOrSelf(ancestor, nodes_[entity].parent));
    }

    void Spawn(int parent, bool with_child) override {
        const int root = NewNode(parent);
        std::vector<int> batch{NewPart(root)};
        batch.push_back(NewPart(root));
        if (with_child) batch.push_back(NewPart(NewNode(root)));
        Awaken(batch);
        if (parent != 0 && nodes_[root].parent == parent) {
            Tell(root, "AddedTo", parent);
            Tell(parent, "Gained", root);
        }
        for (int id = root; id <= root + (with_child ? 1 : 0); ++id) {
            if (nodes_[id].alive) Broadcast("EntityCreated", id);
        }
    }

    void Destroy(int entity) override {
        for (const int id : Subtree(entity, true)) {
            nodes_[id].alive = false;
            for (const int part : nodes_[id].parts) parts_[part].alive = false;
        }
        doomed_.emplace_back(entity, -1);
    }

    void SetParent(int entity, int parent) override {
        const int old = nodes_[entity].parent;
        if (old == parent) return;
        nodes_[entity].parent = parent;
        if (nodes_[parent].active) Refresh(entity);
        if (old != 0) Tell(entity, "RemovedFrom", old);
        if (old != 0) Tell(old, "Lost", entity);
        if (parent != 0) Tell(entity, "AddedTo", parent);
        if (parent != 0) Tell(parent, "Gained", entity);
        Refresh(entity);
    }

    void SetActive(int entity, bool active) override {
        nodes_[entity].on = active;
        Refresh(entity);
    }

    void Send(int entity) override { Tell(entity, "Message", 0); }
    void Add(int entity) override { Awaken({NewPart(entity)}); }

    void Remove(int entity, int component) override {
        parts_[component].alive = false;
        doomed_.emplace_back(entity, component);
    }

    void SetEnabled(int /*entity*/, int component, bool enabled) override {
        parts_[component].enabled = enabled;
        Sync(component);
    }

    void SetMuted(int /*entity*/, int component, bool muted) override { parts_[component].muted = muted; }
    void CallLater(int /*entity*/, int component, int frames) override {
        timers_.emplace_back(frame_ + frames, component);
    }

private:
    struct Node {
        int parent = 0;
        bool alive = true;
        bool on = true;
        bool active = true;
        bool finished = false;
        bool released = false;
        std::vector<int> parts;
    };

    struct Part {
        int entity = 0;
        bool alive = true;
        bool enabled = true;
        bool muted = false;
        bool created = false;
        bool ready = false;
        bool open = false;
        bool started = false;
    };

    int NewNode(int parent) {
        nodes_.push_back({.parent = parent, .active = nodes_[parent].active});
        return static_cast<int>(nodes_.size()) - 1;
    }

    int NewPart(int entity) {
        parts_.push_back({entity});
        return nodes_[entity].parts.emplace_back(static_cast<int>(parts_.size()) - 1);
    }

    [[nodiscard]] std::vector<int> All() const {
        std::vector<int> all;
        for (const Node& node : nodes_) all.insert(all.end(), node.parts.begin(), node.parts.end());
        return all;
    }

    [[nodiscard]] std::vector<int> Subtree(int root, bool parents_first) const {
        std::vector<int> ids;
        for (int id = 1; id < static_cast<int>(nodes_.size()); ++id) {
            if (nodes_[id].parent == root && !nodes_[id].released)
                std::ranges::copy(Subtree(id, parents_first), std::back_inserter(ids));
        }
        ids.insert(parents_first ? ids.begin() : ids.end(), root);
        return ids;
    }

    [[nodiscard]] bool IsActive(int part) const {
        return parts_[part].alive && parts_[part].enabled && nodes_[parts_[part].entity].active;
    }
    void Call(int part, const std::string& callback) { mischief_->Heard(*this, parts_[part].entity, part, callback); }

    void Event(int part, const std::string& callback) {
        if (IsActive(part) && !parts_[part].muted) Call(part, callback);
    }

    void Tell(int entity, const std::string& callback, int about) {
        for (const int part : std::vector(nodes_[entity].parts)) Event(part, callback + " " + std::to_string(about));
    }

    void Broadcast(const std::string& callback, int about) {
        for (const int part : All()) Event(part, callback + " " + std::to_string(about));
    }

    void Sync(int part) {
        if (!parts_[part].alive || !parts_[part].ready || parts_[part].open == IsActive(part)) return;
        parts_[part].open = IsActive(part);
        Call(part, parts_[part].open ? "Activate" : "Deactivate");
    }

    void Refresh(int root) {
        const auto should_be = [&](int id) { return nodes_[id].on && nodes_[nodes_[id].parent].active; };
        if (nodes_[root].active == should_be(root)) return;
        for (const int id : Subtree(root, true)) nodes_[id].active = should_be(id);
        for (const int id : Subtree(root, nodes_[root].active)) {
            for (const int part : std::vector(nodes_[id].parts)) Sync(part);
        }
    }

    void Awaken(const std::vector<int>& batch) {
        for (const int part : batch) {
            parts_[part].created = parts_[part].alive;
            if (parts_[part].alive) Call(part, "Create");
        }
        for (const int part : batch) {
            if (parts_[part].alive) Call(part, "Init");
        }
        for (const int part : batch) {
            parts_[part].ready = true;
            Sync(part);
        }
    }

    void FireTimers() {
        std::vector<std::pair<int, int>> due;
        std::erase_if(timers_,
                      [&](const auto& timer) { return timer.first <= frame_ && (due.push_back(timer), true); });
        std::ranges::stable_sort(due, {}, &std::pair<int, int>::first);
        for (const auto& timer : due) {
            if (parts_[timer.second].alive) Call(timer.second, "Ring");
        }
    }

    void Farewell(const std::vector<int>& parts) {
        for (const int part : parts) {
            if (std::exchange(parts_[part].open, false)) Call(part, "Deactivate");
        }
        for (const int part : parts) {
            if (std::exchange(parts_[part].created, false)) Call(part, "Destroy");
        }
    }

    void RunDestruction() {
        for (std::size_t i = 0; i < doomed_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
            const auto [entity, component] = doomed_[i];
            if (component >= 0) {
                Farewell({component});
                continue;
            }
            Tell(nodes_[entity].parent, "Lost", entity);
            for (const int id : Subtree(entity, false)) {
                if (std::exchange(nodes_[id].finished, true)) continue;
                Farewell(std::vector(nodes_[id].parts));
                Broadcast("EntityDestroyed", id);
            }
        }
        doomed_.clear();
        for (Node& node : nodes_) node.released = node.finished;
    }

    Mischief* mischief_;
    std::vector<Node> nodes_{1};  ///< By id; 0 stands for no parent.
    std::vector<Part> parts_;
    std::vector<std::pair<int, int>> doomed_;  ///< An entity, and a component or -1.
    std::vector<std::pair<int, int>> timers_;  ///< A frame and a component.
    int frame_ = 0;
};

}  // namespace tickwork::test
