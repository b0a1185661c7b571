#include "session.hpp"

#include <unistd.h>

#include <filesystem>

namespace reprise {

Session::Session(std::unique_ptr<LogFile> log, Host host)
    : host_(std::move(host)), log_(std::move(log)), started_ns_(live_ns(Question::SystemTime)) {
  threads_[std::this_thread::get_id()] = 0;
}

void Session::trigger(const void* guard) {
  Lock lock(mutex_);
  Guard& state = guards_[guard];
  state.pending = true;
  if (state.waiter != kNone && state.waiter != known_thread()) {
    state.by_another_thread = true;
    woke_another_thread();
    changed_.notify_all();
  }
}

void Session::forget_guard(const void* guard) {
  Lock lock(mutex_);
  guards_.erase(guard);
}

void Session::reject(Id entity) {
  Lock lock(mutex_);
  finish({Kind::End, known_thread(), entity, Ending::OtherType});
  host_.stop();
}

int64_t Session::live_ns(Question clock) {
  using std::chrono::nanoseconds;
  return clock == Question::SteadyTime
             ? nanoseconds(Clock::now().time_since_epoch()).count()
             : nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

// FNV-1a, because the value is stored.
int64_t Session::hash_of(const std::string& definition) {
  uint64_t hash = 0xcbf29ce484222325;
  for (unsigned char byte : definition) hash = (hash ^ byte) * 0x100000001b3;
  return static_cast<int64_t>(hash);
}

Id Session::known_thread() const {
  auto known = threads_.find(std::this_thread::get_id());
  return known == threads_.end() ? kNone : known->second;
}

void Session::write_start(const Process& process, int64_t steady_ns, int64_t system_ns) {
  Event start(Kind::Start, 0, kNone, kFormatVersion);
  start.values = {steady_ns, system_ns, getpid()};
  start.texts = {process.package, process.executable, process.distribution, process.middleware};
  start.texts.insert(start.texts.end(), process.arguments.begin(), process.arguments.end());
  write(start);
  for (const std::string& path : process.parameter_files()) {
    Event file(Kind::File, 0);
    std::error_code stays_empty;
    file.texts = {path, std::filesystem::current_path(stays_empty)};
    file.info = read_file(path);
    write(file);
  }
}

std::string Session::next_name(const Entity& entity) {
  std::string name = std::to_string(static_cast<int>(entity.role)) + ' ' + without_addresses(entity.node) +
                     ' ' + without_addresses(entity.topic);
  if (entity.role == Role::Timer) name += ' ' + std::to_string(entity.measure);
  return name + '#' + std::to_string(equals_[name]++);
}

void Session::write_entity(Id id, Id thread, const std::string& name, const Entity& entity) {
  entities_[id] = entity;
  Event event(Kind::Entity, thread, id, entity.role);
  event.values = {hash_of(entity.input.definition), entity.measure};
  event.texts = {name, without_addresses(entity.node), without_addresses(entity.topic), entity.qos};
  write(event);
}

void Session::write(const Event& event) {
  if (!over_) log_->write(event, log_time_ns());
}

void Session::write(Event event, const Delivery& message) {
  const Entity& entity = entities_.at(event.entity);
  const Stream& stream = event.kind == Kind::Output ? entity.output : entity.input;
  event.values = message.values;
  event.info = message.info;
  if (stream.type.empty()) {
    write(event);
  } else if (!over_) {
    log_->write(event, log_time_ns(), stream, message.payload);
  }
}

void Session::finish(Event end) {
  if (over_) return;
  end.values.insert(end.values.begin(), {started_ns_, live_ns(Question::SystemTime)});
  write(end);
  log_->finish();
  over_ = true;
  changed_.notify_all();
}

}  // namespace reprise
