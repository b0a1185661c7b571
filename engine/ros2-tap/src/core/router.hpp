// Stands in for the middleware in a fed run. It queues what comes from the script, and what the
// process sends to itself, with each endpoint's depth and durability.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "calls.hpp"

namespace reprise {

class Router {
 public:
  struct Message {
    std::string_view payload;
    // What the payload points into, for a message of the process's own.
    std::shared_ptr<const std::string> copy;
    std::vector<int64_t> values;
    std::string info;
    // Its place among all the messages of a launch.
    int64_t serial = 0;
  };

  struct Endpoint {
    Entity entity;
    std::string name;
    bool is_open = true;
    bool is_intra_process = false;
    std::deque<Message> queue{};
    // A latched publisher's latest.
    std::deque<Message> history{};
    // A client's.
    int64_t requests = 0;
  };

  // An id that says that a publisher or client is of this process.
  static std::string gid_for(Id id);

  void open(Id id, const std::string& name, const Entity& entity);
  void close(Id id);
  void use_intra_process(Id id) { endpoints_.at(id).is_intra_process = true; }

  int64_t count(Role role, const std::string& topic) const;

  // Returns an endpoint of that topic that takes another type, or else kNone.
  Id publish(const std::string& topic, const std::string& type, const Message& message);
  // It waits until there is such a service. With no name, any service of that type will do.
  void request(const std::string& service, const std::string& type, const Message& message);
  // It waits until the named client has sent the request with this sequence number.
  void respond(const std::string& client, int64_t sequence, const Message& message);
  // From the process itself. Returns a request's sequence number.
  int64_t send(Id from, const Delivery& sent, int64_t now_ns);

  // From another process of a launch.
  void give(Id id, const Message& message);

  bool has_message(Id id) const;
  std::optional<Message> take(Id id);

  int64_t next_serial = 0;

 private:
  struct Request {
    std::string service;
    std::string type;
    Message message;
  };

  static bool hears(const Entity& subscription, const Entity& publisher);
  static void push(std::deque<Message>& queue, const Message& message, int64_t depth);
  void give_latched(Endpoint& subscription);
  void deliver_waiting();

  std::map<Id, Endpoint> endpoints_;
  std::multimap<std::string, Id> by_topic_;
  std::map<std::pair<std::string, std::string>, std::deque<Message>> latest_by_topic_and_type_;
  std::vector<Request> requests_;
  std::map<std::pair<std::string, int64_t>, Message> responses_;
};

}  // namespace reprise
