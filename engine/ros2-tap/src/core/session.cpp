#include "session.hpp"

#include <unistd.h>

#include <filesystem>

#include "bytes.hpp"
#include "launch_list.hpp"
#include "loaded_code.hpp"

namespace reprise {
namespace {

constexpr size_t kMostHeldEvents = 5000;

Event file_event(FileKind kind, const std::string& path) {
  std::error_code stays_empty;
  Event file(Kind::File, 0, kNone, kind);
  file.texts = {path, std::filesystem::current_path(stays_empty)};
  return file;
}

}  // namespace

Session::Session(Start start) : start_(start), started_ns_(real_ns(CLOCK_REALTIME)) {}

void Session::begin(const Process& process, const std::string& folder) {
  Lock lock(mutex_);
  log_ = std::make_unique<LogFile>(folder, process.executable + "-" + std::to_string(getpid()));
  Event start(Kind::Start, 0, kNone, kFormatVersion);
  start.values = {start_.steady_ns, start_.system_ns, getpid(), start_.is_exact, start_.processors};
  start.texts = {process.package, process.executable, process.distribution, process.middleware};
  start.texts.insert(start.texts.end(), process.arguments.begin(), process.arguments.end());
  log_->write(start, start_.system_ns);
  for (const auto& [event, time_ns] : std::exchange(held_, {})) log_->write(event, time_ns);
  holds_too_much_ = false;

  bool has_copies = false;
  for (const std::string& path : process.parameter_files()) {
    Event file = file_event(FileKind::Parameters, path);
    file.info = read_file(path);
    write(file);
    launch_files_.insert(path);
    has_copies |= path.find("/tmp") != std::string::npos || path.find("/launch_params_") != std::string::npos;
  }
  Event command(Kind::File, 0, kNone, FileKind::LaunchCommand);
  command.texts = LaunchList::read().words;
  if (!command.texts.empty()) write(command);
  write_launch_files(has_copies);
}

void Session::add_node(const std::string& name) {
  Lock lock(mutex_);
  Event node(Kind::Node, me());
  node.texts = {without_addresses(name)};
  write(node);
  lock.unlock();
  write_loaded_code(node.thread);
}

std::string Session::gid_of(Id publisher) {
  Lock lock(mutex_);
  return is_isolated() ? entities_.at(publisher).gid : "";
}

void Session::note(Event event) {
  Lock lock(mutex_);
  write(event);
}

void Session::write_launch_files(bool has_copies) {
  for (const std::string& path : LaunchList::read().files) {
    std::string content = read_file(path);
    bool has_parameters = content.find("ros__parameters") != std::string::npos &&
                          std::filesystem::path(path).extension().string().rfind(".y", 0) == 0;
    Lock lock(mutex_);
    if ((has_parameters && !has_copies) || !launch_files_.insert(path).second) continue;
    Event file = file_event(has_parameters ? FileKind::ReadByLaunch : FileKind::LaunchSource, path);
    if (has_parameters) {
      file.info = content;
    } else {
      file.values = {hash_of(content)};
    }
    write(file);
  }
}

void Session::write_loaded_code(Id thread) {
  Event code(Kind::File, thread, kNone, FileKind::Code);
  for (const auto& [name, hash] : take_loaded_code()) {
    code.texts.push_back(name);
    code.values.push_back(hash);
  }
  if (!code.texts.empty()) write(code);
}

std::string Session::next_name(const Entity& entity) {
  std::string name = std::to_string(static_cast<int>(entity.role)) + ' ' + without_addresses(entity.node) +
                     ' ' + without_addresses(entity.topic);
  if (entity.role == Role::Timer) name += ' ' + std::to_string(entity.measure);
  return name + '#' + std::to_string(equals_[name]++);
}

void Session::write_entity(Id id, const std::string& name, const Entity& entity) {
  entities_[id] = entity;
  if (is_isolated() && entity.role != Role::Timer && entity.role != Role::QosEvent)
    topology_[id] = Port::of(entity);
  Event event(Kind::Entity, me(), id, entity.role);
  event.values = {hash_of(entity.input.definition), entity.measure};
  event.info = entity.gid;
  event.texts = {name, without_addresses(entity.node), without_addresses(entity.topic), entity.qos};
  write(event);
}

Event Session::wait_event(WaitSet& set, Wake& wake,
                          const std::function<int64_t(Question, int64_t)>& time_of) {
  Event event(Kind::Wait, me(), kNone, wake.detail);
  event.values = {time_of(Question::SteadyTime, real_ns(CLOCK_MONOTONIC)),
                  time_of(Question::SystemTime, real_ns(CLOCK_REALTIME)), kNone, set.timeout_ns};
  for (const WaitSet::Timer& timer : set.timers) {
    int64_t now_ns = time_of(timer.clock, set.live_now_ns(timer));
    event.values.insert(event.values.end(), {timer.id, now_ns});
    if (set.is_due(timer, now_ns)) wake.ready.push_back(timer.id);
  }
  event.attached = set.attached;
  event.ready = wake.ready;
  event.guards = wake.guards;
  return event;
}

void Session::write(const Event& event) {
  Lock lock(mutex_);
  if (log_ != nullptr) {
    if (!over_) log_->write(event, log_time_ns());
  } else if (held_.size() < kMostHeldEvents) {
    held_.emplace_back(event, log_time_ns());
  } else {
    holds_too_much_ = true;
  }
}

void Session::write(Event event, const Delivery& message) {
  Lock lock(mutex_);
  const Entity& entity = entities_.at(event.entity);
  const Stream& stream = event.kind == Kind::Output ? entity.output : entity.input;
  event.values = message.values;
  event.info = message.info;
  if (stream.type.empty()) {
    write(event);
  } else if (!over_) {
    log_->write(event, log_time_ns(), stream, message.payload, message.owner);
  }
}

void Session::write_refusal(const std::string& reason, Id thread) {
  Event refusal(Kind::Refusal, thread);
  refusal.texts = {reason};
  write(refusal);
}

void Session::finish(Event end) {
  Lock lock(mutex_);
  if (over_ || log_ == nullptr) return;
  write_loaded_code(kNone);
  end.values.insert(end.values.begin(), {started_ns_, real_ns(CLOCK_REALTIME)});
  write(end);
  log_->finish();
  over_ = true;
}

}  // namespace reprise
