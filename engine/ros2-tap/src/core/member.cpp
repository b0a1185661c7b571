#include "member.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "debugger.hpp"

namespace reprise {
namespace {

// The launch reads what a process prints only when it has the token itself.
constexpr int kOutputPipeBytes = 1 << 20;

bool has_unread_output(int descriptor) {
  int count = 0;
  return ioctl(descriptor, FIONREAD, &count) == 0 && count > 0;
}

}  // namespace

Member* Member::join(const std::string& socket_path, const Process& process) {
  Link link(socket_path);
  Event join;
  join.values = {getpid()};
  join.texts = {process.package, process.file, process.executable};
  join.texts.insert(join.texts.end(), process.arguments.begin(), process.arguments.end());
  link.send(Op::Join, 0, join);
  link.flush();
  Packet admission = link.receive();
  auto* member = new Member(std::move(link), admission, process.is_launch());
  member->await_turn();
  return member;
}

Member::Member(Link link, const Packet& admission, bool is_launch)
    : Feeder(admission.time_ns, admission.event.values.at(2)), link_(std::move(link)), is_launch_(is_launch) {
  first_id_ = admission.event.values.at(0);
  random_seed_ = admission.event.values.at(1);
  for (int descriptor : {STDOUT_FILENO, STDERR_FILENO}) fcntl(descriptor, F_SETPIPE_SZ, kOutputPipeBytes);
}

void Member::begin(const Process& /*process*/, const std::string& /*folder*/) {
  has_begun_ = true;
  watch_threads();
}

Id Member::declare(const Entity& entity) {
  Event open(Kind::Entity, me(), Feeder::declare(entity), entity.role);
  open.values = {entity.measure, entity.policies};
  open.texts = {without_addresses(entity.node), entity.topic};
  for (const Stream& stream : {entity.input, entity.output})
    open.texts.insert(open.texts.end(), {stream.topic, stream.type, stream.definition});
  if (entity.role != Role::QosEvent && entity.topic != "/rosout") send(Op::Open, open);
  return open.entity;
}

void Member::retire(Id entity) {
  Feeder::retire(entity);
  send(Op::Close, {Kind::Entity, me(), entity});
}

void Member::use_intra_process(Id entity) {
  Feeder::use_intra_process(entity);
  send(Op::IntraProcess, {Kind::Entity, me(), entity});
}

void Member::child_ended(pid_t child, int status, const std::string& name) {
  Event ended(Kind::End, me());
  ended.values = {child, status};
  ended.texts = {name};
  send(Op::ChildEnded, ended);
}

// Of a wait or a sleep, Reprise needs to know only that it ends a callback.
void Member::write(const Event& event) {
  if (event.kind == Kind::Wait || event.kind == Kind::Sleep) {
    if (busy_threads_.erase(event.thread) == 0) return;
    write_loaded_code(event.thread);
    send(Op::Log, {Kind::Wait, event.thread});
  } else if (event.kind == Kind::Fire || event.kind == Kind::Node || event.kind == Kind::Refusal ||
             (event.kind == Kind::File && event.detail == static_cast<uint8_t>(FileKind::Code)) ||
             (event.kind == Kind::Answer && event.detail == static_cast<uint8_t>(Question::NewThread))) {
    if (event.kind == Kind::Fire) busy_threads_.insert(event.thread);
    send(Op::Log, event);
    if (event.kind == Kind::Refusal) link_.flush();
    if (event.kind == Kind::Fire) ask_to_proceed();
  }
}

void Member::write(Event event, const Delivery& message) {
  if (entities_.at(event.entity).topic == "/rosout") return;
  busy_threads_.insert(event.thread);
  if (event.kind == Kind::Take) {
    event.values = {taken_->serial};
    send(Op::Log, event);
    // A callback that crashes must have been seen to begin.
    link_.flush();
  } else {
    event.values = message.values;
    event.info = message.info;
    send(Op::Log, event, message.payload);
  }
  ask_to_proceed();
}

void Member::ask_to_proceed() {
  if (!must_ask_ || over_) return;
  link_.flush();
  await_debugger(static_cast<Stop>(link_.receive().event.values.at(0)));
}

void Member::finish(Event end) {
  Lock lock(mutex_);
  write_loaded_code(kNone);
  send(Op::Log, end);
  link_.flush();
  over_ = true;
}

void Member::move_on() {
  bool has_printed = !is_launch_ && (has_unread_output(STDOUT_FILENO) || has_unread_output(STDERR_FILENO));
  is_resting_ = true;
  link_.send(Op::Rest, next_time_ns(kNever), {Kind::Wait, kNone, kNone, has_printed});
  link_.flush();
  await_turn();
  is_resting_ = false;
}

int64_t Member::count(Role role, const std::string& topic) {
  return Feeder::count(role, topic) + elsewhere_[{role, topic}];
}

void Member::send(Op op, const Event& event, std::string_view payload) {
  Lock lock(mutex_);
  if (!over_) link_.send(op, scheduler->steady_ns(), event, payload);
}

void Member::await_turn() {
  for (;;) {
    Packet packet = link_.receive();
    Event& event = packet.event;
    if (packet.op == Op::Announce) {
      Port port{static_cast<Role>(event.detail),
                event.texts.at(2),
                without_addresses(event.texts.at(0)),
                event.texts.at(1),
                event.values.at(1),
                static_cast<uint8_t>(event.values.at(2))};
      elsewhere_[{port.role, event.texts[0]}] += event.values[0];
      topology_[event.entity] = port;
      if (event.values[0] < 0) topology_.erase(event.entity);
    } else if (packet.op == Op::Message) {
      auto copy = std::make_shared<const std::string>(std::move(packet.payload));
      int64_t serial = event.values.back();
      event.values.pop_back();
      router_.give(event.entity, {*copy, copy, event.values, event.info, serial});
    } else if (packet.op == Op::Finish) {
      must_ask_ = false;
      scheduler->advance_to(packet.time_ns);
      require_progress();
      write_loaded_code(kNone);
      link_.send(Op::Rest, kNever, {Kind::Wait, kNone});
      link_.flush();
    } else {
      scheduler->advance_to(packet.time_ns);
      router_.next_serial = event.values.at(0);
      shuffle_state_ = event.values.at(1);
      must_ask_ = event.values.at(2) != 0;
      return;
    }
  }
}

}  // namespace reprise
