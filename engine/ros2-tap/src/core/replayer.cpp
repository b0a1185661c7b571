#include "replayer.hpp"

#include "bytes.hpp"

namespace reprise {
namespace {

int64_t value_or_zero(const Event& event, size_t place) {
  return place < event.values.size() ? event.values[place] : 0;
}

}  // namespace

Replayer::Replayer(Order order, int64_t timeout_ns)
    : Isolated({order.start().values.at(0), order.start().values.at(1), value_or_zero(order.start(), 3) != 0,
                static_cast<int>(value_or_zero(order.start(), 4))},
               timeout_ns),
      order_(std::move(order)),
      next_entity_(order_.entity_count()),
      next_thread_(order_.thread_count()),
      latest_turn_ns_(start_.steady_ns) {
  if (size_t first = order_.next_turn(0); first != Order::kNowhere && !start_.is_exact)
    recorded_delay_ns_ = time_of(first) - start_.steady_ns;
}

void Replayer::begin(const Process& process, const std::string& folder) {
  Isolated::begin(process, folder);
  const std::vector<std::string>& recorded = order_.start().texts;
  if (process.package != recorded.at(0) || process.executable != recorded.at(1) ||
      process.distribution != recorded.at(2)) {
    fail(Ending::OtherProcess, 0, kNone);
  }
}

void Replayer::add_node(const std::string& name) {
  Session::add_node(name);
  if (!order_.has_node(without_addresses(name)) && !is_past_end()) fail(Ending::OtherNode, me(), kNone);
}

Id Replayer::declare(const Entity& declared) {
  std::string name = next_name(declared);
  const Order::Known* known = order_.entity(name);
  Entity entity = declared;
  if (known != nullptr) {
    // rclcpp knows its own messages by their sender, and those in the log have the recorded one.
    if (!known->gid.empty()) entity.gid = known->gid;
    if (!order_.has_thread(me()) && thread_for(known->declarer) == nullptr)
      claim(*this_thread, known->declarer);
  }
  Id id = known == nullptr ? next_entity_++ : known->id;
  write_entity(id, name, entity);
  return id;
}

std::optional<Delivery> Replayer::take(Id entity, const LiveTake& /*live*/) {
  Pending pending{Kind::Take, entity};
  if (!await(pending)) return std::nullopt;
  if (order_.entity(entity)->definition_hash != hash_of(entities_.at(entity).input.definition))
    fail(Ending::OtherType, me(), entity);
  Event recorded = order_.cue(pending.cue).event();
  if (recorded.detail == 0) {
    write(recorded);
    return std::nullopt;
  }
  Delivery delivery{order_.cue(pending.cue).payload, recorded.values, recorded.info};
  write(recorded, delivery);
  return delivery;
}

int64_t Replayer::fire(Id timer, Question clock, const std::function<int64_t()>& live_now_ns) {
  Pending pending{Kind::Fire, timer};
  if (!await(pending)) return virtual_ns(clock, live_now_ns());
  Event recorded = order_.cue(pending.cue).event();
  write(recorded);
  return since_turn_[this_thread].times_ns[clock] = recorded.values.at(0);
}

bool Replayer::await_server(const std::function<void()>& /*live*/) {
  if (start_.is_exact || !has_sleeps()) return false;
  size_t turn = order_.next_turn(me());
  Event next = turn == Order::kNowhere ? Event() : order_.cue(turn).event();
  if (next.kind != Kind::Sleep || next.values.at(2) != kUntilServer) return false;
  scheduler->block_on(this, {"a server", scheduler->steady_ns(), kUntilServer});
  return true;
}

// The other threads go on as far as the log lets them. The process is then left to end by itself, so
// that a crash shows in its exit status.
void Replayer::shut_down() {
  Pending pending{Kind::End};
  await(pending);
}

int64_t Replayer::time_of(size_t cue) const {
  return order_.cue(cue).time_ns - order_.cue(0).time_ns + start_.steady_ns;
}

// Computing takes no virtual time, so code that keeps its timing is never late. But a live log may
// lack what ended a wait early.
int64_t Replayer::grace_ns() const {
  if (!has_sleeps()) return kNever;
  return start_.is_exact ? 5 * kMillisecond : 250 * kMillisecond;
}

Thread* Replayer::thread_for(Id id) {
  return Threads::find([&](Thread& thread) { return thread.id == id; });
}

void Replayer::claim(Thread& thread, Id id) {
  if (Thread* former = thread_for(id)) former->id = thread.id;
  thread.id = id;
}

}  // namespace reprise
