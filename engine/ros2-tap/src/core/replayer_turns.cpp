// Choosing what happens when every replayed thread is blocked: the log's next turn, if a thread is there for
// it.
#include "debugger.hpp"
#include "replayer.hpp"

namespace reprise {
namespace {

constexpr int kMostUnrecordedWakes = 100;

}  // namespace

void Replayer::next_turn() {
  size_t index = order_.cursor();
  if (index == Order::kNowhere) return run_out();
  Event turn = order_.cue(index).event();
  int64_t turn_ns = time_of(index);
  if (time_out_until(std::max(turn_ns, scheduler->steady_ns())) || serve(index, turn) || wake_triggered())
    return;
  if (turn.kind == Kind::Wait && order_.is_pooled()) {
    // How often a pool's threads wait is chance. Its takes are served without that wait.
    write(turn);
    return order_.pass(index);
  }
  // A thread may be in a sleep that the log does not have.
  if (!time_out_until(sum_ns(std::max(turn_ns, latest_turn_ns_), timeout_ns_)) && !let_shut_down())
    explain(turn);
}

bool Replayer::time_out_until(int64_t limit_ns) {
  Thread* thread = scheduler->first_timeout(
      [&](Thread& blocked) { return blocked.blocker->deadline_ns <= limit_ns && !is_held(blocked); });
  if (thread == nullptr) return false;
  if (thread->blocker->sleep_ns > 0) other_sleeps_ns_[thread->id] = thread->blocker->sleep_ns;
  time_out(*thread);
  return true;
}

// Whether its sleep ends at a turn of the log, or after the log's end, and not at its own deadline.
bool Replayer::is_held(Thread& thread) {
  const Blocker& blocker = *thread.blocker;
  if (blocker.sleep_ns == 0 || !has_sleeps()) return false;
  auto is_this_sleep = [&](const Event& turn) {
    return turn.kind == Kind::Sleep && is_same_duration(turn.values.at(2), blocker.sleep_ns);
  };
  size_t turn = order_.next_turn(thread.id);
  if (turn != Order::kNowhere && is_this_sleep(order_.cue(turn).event())) return true;

  turn = order_.find_turn([&](const Event& other) {
    const Thread* owner = thread_for(other.thread);
    return is_this_sleep(other) && std::abs(other.values.at(0) - blocker.deadline_ns) <= grace_ns() &&
           (owner == nullptr || owner->blocker == nullptr || owner->blocker->sleep_ns == 0) &&
           (order_.is_pooled() || !order_.has_thread(thread.id));
  });
  if (turn != Order::kNowhere) {
    claim(thread, order_.cue(turn).event().thread);
    return true;
  }
  // Live, it may have been about to wake when the log ended.
  int64_t end_ns = order_.end_ns() - order_.cue(0).time_ns + start_.steady_ns;
  return !start_.is_exact && order_.is_used_up(thread.id) && blocker.deadline_ns > end_ns - grace_ns() &&
         order_.end().detail != static_cast<uint8_t>(Ending::Shutdown);
}

// Live, an added clock read can move a deadline a little.
bool Replayer::is_same_duration(int64_t one_ns, int64_t other_ns) const {
  constexpr int64_t kLiveSlackNs = 50'000;
  return std::abs(one_ns - other_ns) <= (start_.is_exact ? 0 : std::min(kLiveSlackNs, one_ns / 100));
}

bool Replayer::serve(size_t index, const Event& turn) {
  if (turn.kind == Kind::Wait) return serve_wait(index, turn);
  if (turn.kind == Kind::Sleep) {
    Threads::each([&](Thread& thread) { return thread.blocker != nullptr && is_held(thread); });
    Thread* sleeper = thread_for(turn.thread);
    if (sleeper == nullptr || sleeper->blocker == nullptr || sleeper->blocker->sleep_ns == 0 ||
        !is_same_duration(turn.values.at(2), sleeper->blocker->sleep_ns)) {
      return false;
    }
    begin_turn(*sleeper, index, turn);
    write(turn);
    scheduler->release(*sleeper, Wakeup::TimedOut);
    return true;
  }

  auto is_this_call = [&](Pending& pending) {
    return pending.kind == turn.kind && pending.entity == turn.entity;
  };
  Pending* call = find_pending(
      [&](Pending& pending) { return is_this_call(pending) && pending.thread->id == turn.thread; });
  if (call != nullptr || (call = find_pending(is_this_call)) != nullptr) {
    call->cue = index;
    begin_turn(*call->thread, index, turn);
    release(*call);
    return true;
  }

  // The wait that led to this take has been served, but the executor has asked again.
  Pending* waiter = find_pending([&](Pending& pending) {
    const SinceTurn& since = since_turn_[pending.thread];
    return pending.kind == Kind::Wait && has(pending.set->attached, turn.entity) &&
           other_sleeps_ns_.count(pending.thread->id) == 0 &&
           (since.is_split || order_.is_pooled() || pending.thread->id != turn.thread);
  });
  if (waiter == nullptr || unrecorded_wakes_++ >= kMostUnrecordedWakes) return false;
  waiter->wake = {{turn.entity}, take_triggers(*waiter->set), 0};
  release(*waiter);
  return true;
}

void Replayer::begin_turn(Thread& thread, size_t index, const Event& turn) {
  claim(thread, turn.thread);
  if (index == breakpoint_cue()) {
    thread.on_resume = turn.kind == Kind::Sleep ? +[] { await_debugger(Stop::WakeUp); }
                                                : +[] { await_debugger(Stop::Callback); };
  }
  if (int64_t late_ns = scheduler->steady_ns() - time_of(index); late_ns > grace_ns())
    fail(Ending::Late, turn.thread, kNone, {late_ns});
  scheduler->advance_to(time_of(index));
  if (turn.kind == Kind::Wait || turn.kind == Kind::Sleep)
    scheduler->steady_to_system_ns = turn.values.at(1) - turn.values.at(0);
  latest_turn_ns_ = scheduler->steady_ns();
  unrecorded_wakes_ = 0;
  since_turn_[&thread].times_ns.clear();
  other_sleeps_ns_.erase(turn.thread);
  order_.pass(index);
  size_t next = order_.next_turn(turn.thread);
  recorded_delay_ns_ = start_.is_exact || next == Order::kNowhere ? 0 : time_of(next) - time_of(index);
}

// For an executor that another thread has cancelled, or has given something new to wait on.
bool Replayer::wake_triggered() {
  Pending* waiter =
      find_pending([&](Pending& pending) { return pending.kind == Kind::Wait && has_trigger(*pending.set); });
  if (waiter == nullptr || unrecorded_wakes_++ >= kMostUnrecordedWakes) return false;
  waiter->wake = {{}, take_triggers(*waiter->set), 0};
  release(*waiter);
  return true;
}

void Replayer::explain(const Event& turn) {
  auto number = [](Kind kind) { return static_cast<int64_t>(kind); };
  if (Pending* waiter = turn.kind == Kind::Wait ? waiter_for(turn) : nullptr) {
    for (Id entity : turn.ready) {
      if (!has(waiter->set->attached, entity)) fail(Ending::NotWaitedOn, turn.thread, entity);
    }
  }
  Thread* thread = thread_for(turn.thread);
  Pending* call = find_pending([&](Pending& pending) { return pending.thread == thread; });
  if (auto other = other_sleeps_ns_.find(turn.thread);
      turn.kind == Kind::Sleep && other != other_sleeps_ns_.end())
    fail(Ending::OtherSleep, turn.thread, kNone, {other->second, turn.values.at(2)});
  if (turn.kind == Kind::Wait && (thread == nullptr || (call != nullptr && call->kind == Kind::Wait)))
    fail(Ending::NotWaitedOn, turn.thread, turn.attached.at(0));
  if (thread != nullptr && call == nullptr) fail_stuck(thread);
  fail(Ending::OtherCall, turn.thread, call == nullptr ? kNone : call->entity,
       {number(call == nullptr ? Kind::End : call->kind), number(turn.kind), turn.entity});
}

// After the last turn, threads may still be on their way to an output, or to shutting down.
void Replayer::run_out() {
  bool shuts_down = order_.end().detail == static_cast<uint8_t>(Ending::Shutdown);
  int64_t end_ns = order_.end_ns() - order_.cue(0).time_ns + start_.steady_ns;
  bool is_shutting_down = find_pending([](Pending& pending) { return pending.kind == Kind::End; }) != nullptr;
  int64_t limit_ns = (shuts_down && !is_shutting_down) || order_.owes_outputs()
                         ? sum_ns(std::max(end_ns, latest_turn_ns_), timeout_ns_)
                     : is_shutting_down ? scheduler->steady_ns()
                                        : end_ns;
  if ((shuts_down && !is_shutting_down && wake_triggered()) || time_out_until(limit_ns) || let_shut_down())
    return;

  for (Pending* waiter : pending_) {
    if (waiter->kind != Kind::Wait || order_.has_thread(waiter->thread->id)) continue;
    for (const WaitSet::Timer& timer : waiter->set->timers) {
      if (order_.entity(timer.id) == nullptr) fail(Ending::NewInput, waiter->thread->id, timer.id);
    }
  }
  Event end(Kind::End, kNone, kNone, Ending::Served);
  end.running = order_.end().running;
  stop(end);
}

bool Replayer::let_shut_down() {
  Pending* call = find_pending([](Pending& pending) { return pending.kind == Kind::End; });
  if (call == nullptr) return false;
  finish({Kind::End, call->thread->id, kNone, Ending::Shutdown});
  release(*call);
  return true;
}

}  // namespace reprise
