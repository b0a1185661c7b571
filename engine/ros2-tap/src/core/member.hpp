// One process of a launch. It is a feeder whose world is Reprise: where a feeder would turn to its script, it
// hands the token back, and Reprise passes it on to the process that is next.
#pragma once

#include "feeder.hpp"
#include "link.hpp"

namespace reprise {

class Member final : public Feeder {
 public:
  // Returns once the process has the token, which one that the user skips never gets.
  static Member* join(const std::string& socket_path, const Process& process);

  void begin(const Process& process, const std::string& folder) override;
  bool has_begun() const override { return has_begun_; }
  Id declare(const Entity& entity) override;
  void retire(Id entity) override;
  void use_intra_process(Id entity) override;
  bool hosts_processes() const override { return is_launch_; }
  void child_ended(pid_t child, int status, const std::string& name) override;

 private:
  Member(Link link, const Packet& admission, bool is_launch);

  void write(const Event& event) override;
  void write(Event event, const Delivery& message) override;
  void finish(Event end) override;
  void move_on() override;
  int64_t count(Role role, const std::string& topic) override;
  bool is_paused() const override { return is_resting_; }

  void send(Op op, const Event& event, std::string_view payload = {});
  void await_turn();
  void ask_to_proceed();

  Link link_;
  const bool is_launch_;
  bool has_begun_ = false;
  bool must_ask_ = false;
  std::atomic<bool> is_resting_{false};
  // The threads that have done something since their latest wait or sleep.
  std::set<Id> busy_threads_;
  std::map<std::pair<Role, std::string>, int64_t> elsewhere_;
};

}  // namespace reprise
