#include "router.hpp"

#include "bytes.hpp"

namespace reprise {
namespace {

constexpr std::string_view kOwnGid("reprise\0", 8);
// Each publisher of static transforms sends its own, so there the latest message is not enough.
constexpr int64_t kStaticTransformsKept = 1000;

}  // namespace

std::string Router::gid_for(Id id) {
  std::string gid(kOwnGid);
  put(gid, id);
  return gid;
}

void Router::open(Id id, const std::string& name, const Entity& entity) {
  if (entity.role == Role::Timer || entity.role == Role::QosEvent) return;
  Endpoint& endpoint = endpoints_[id] = {entity, name};
  by_topic_.emplace(entity.topic, id);
  if (entity.role == Role::Subscription && (entity.policies & kTransientLocal) != 0) give_latched(endpoint);
  if (entity.role == Role::Service) deliver_waiting();
}

void Router::close(Id id) {
  Endpoint& endpoint = endpoints_.at(id);
  endpoint.is_open = false;
  endpoint.queue.clear();
  auto entry = by_topic_.lower_bound(endpoint.entity.topic);
  while (entry->second != id) ++entry;
  by_topic_.erase(entry);
}

int64_t Router::count(Role role, const std::string& topic) const {
  auto [first, last] = by_topic_.equal_range(topic);
  return std::count_if(first, last,
                       [&](const auto& entry) { return endpoints_.at(entry.second).entity.role == role; });
}

Id Router::publish(const std::string& topic, const std::string& type, const Message& message) {
  bool is_static = topic.size() >= 10 && topic.compare(topic.size() - 10, 10, "/tf_static") == 0;
  push(latest_by_topic_and_type_[{topic, type}], message, is_static ? kStaticTransformsKept : 1);
  for (auto [entry, last] = by_topic_.equal_range(topic); entry != last; ++entry) {
    Endpoint& to = endpoints_.at(entry->second);
    if (to.entity.role != Role::Subscription) continue;
    if (to.entity.input.type != type) return entry->second;
    push(to.queue, message, to.entity.measure);
  }
  return kNone;
}

void Router::request(const std::string& service, const std::string& type, const Message& message) {
  requests_.push_back({service, type, message});
  deliver_waiting();
}

void Router::respond(const std::string& client, int64_t sequence, const Message& message) {
  responses_[{client, sequence}] = message;
  deliver_waiting();
}

int64_t Router::send(Id from, const Delivery& sent, int64_t now_ns) {
  Endpoint& sender = endpoints_.at(from);
  const Entity& entity = sender.entity;
  if (entity.topic == "/rosout") return 0;
  Message message{{}, nullptr, {now_ns, now_ns, 0}, gid_for(from), next_serial++};
  auto copied = [&]() -> const Message& {
    if (message.copy == nullptr)
      message.payload = *(message.copy = std::make_shared<std::string>(sent.payload));
    return message;
  };

  if (entity.role == Role::Service) {
    if (sent.info.compare(0, kOwnGid.size(), kOwnGid) != 0) return 0;
    message.values[2] = sent.values.at(0);
    message.info = sent.info;
    auto client = endpoints_.find(ByteReader(std::string_view(sent.info).substr(kOwnGid.size())).get<Id>());
    if (client != endpoints_.end() && client->second.is_open) client->second.queue.push_back(copied());
    return 0;
  }
  if (entity.role == Role::Client) {
    message.values[2] = ++sender.requests;
    if (count(Role::Service, entity.topic) > 0)
      requests_.push_back({entity.topic, entity.output.type, copied()});
    deliver_waiting();
    return sender.requests;
  }
  if ((entity.policies & kTransientLocal) != 0) push(sender.history, copied(), entity.measure);
  for (auto [entry, last] = by_topic_.equal_range(entity.topic); entry != last; ++entry) {
    Endpoint& to = endpoints_.at(entry->second);
    if (hears(to.entity, entity) && !(to.is_intra_process && sender.is_intra_process))
      push(to.queue, copied(), to.entity.measure);
  }
  return 0;
}

void Router::give(Id id, const Message& message) {
  Endpoint& to = endpoints_.at(id);
  if (to.is_open) push(to.queue, message, to.entity.role == Role::Subscription ? to.entity.measure : 0);
}

bool Router::has_message(Id id) const {
  auto endpoint = endpoints_.find(id);
  return endpoint != endpoints_.end() && !endpoint->second.queue.empty();
}

std::optional<Router::Message> Router::take(Id id) {
  if (!has_message(id)) return std::nullopt;
  std::deque<Message>& queue = endpoints_.at(id).queue;
  Message message = std::move(queue.front());
  queue.pop_front();
  return message;
}

bool Router::hears(const Entity& subscription, const Entity& publisher) {
  return subscription.role == Role::Subscription && publisher.role == Role::Publisher &&
         !subscription.ignores_own_process && subscription.input.type == publisher.output.type &&
         (subscription.policies & ~publisher.policies) == 0;
}

// A depth of 0 keeps all.
void Router::push(std::deque<Message>& queue, const Message& message, int64_t depth) {
  queue.push_back(message);
  if (depth > 0 && queue.size() > static_cast<size_t>(depth)) queue.pop_front();
}

void Router::give_latched(Endpoint& subscription) {
  const Entity& entity = subscription.entity;
  for (const Message& message : latest_by_topic_and_type_[{entity.topic, entity.input.type}])
    push(subscription.queue, message, entity.measure);
  for (auto [entry, last] = by_topic_.equal_range(entity.topic); entry != last; ++entry) {
    const Endpoint& from = endpoints_.at(entry->second);
    if (!hears(entity, from.entity)) continue;
    for (const Message& message : from.history) push(subscription.queue, message, entity.measure);
  }
}

void Router::deliver_waiting() {
  for (auto& [id, endpoint] : endpoints_) {
    const Entity& entity = endpoint.entity;
    if (entity.role == Role::Service && endpoint.is_open) {
      auto is_delivered = [&, &queue = endpoint.queue](const Request& request) {
        bool fits =
            request.type == entity.input.type && (request.service.empty() || request.service == entity.topic);
        if (fits) queue.push_back(request.message);
        return fits;
      };
      requests_.erase(std::remove_if(requests_.begin(), requests_.end(), is_delivered), requests_.end());
    } else if (entity.role == Role::Client && endpoint.is_open) {
      for (auto response = responses_.lower_bound({endpoint.name, 0});
           response != responses_.end() && response->first <= std::pair(endpoint.name, endpoint.requests);
           response = responses_.erase(response)) {
        endpoint.queue.push_back(response->second);
      }
    }
  }
}

}  // namespace reprise
