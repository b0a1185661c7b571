// One node that does whatever its parameter `does` names, so that CppClientTest compiles only once.
#include <cassert>
#include <cstdio>
#include <deque>
#include <map>
#include <reprise/node.hpp>
#include <std_msgs/msg/float64_multi_array.hpp>
#include <std_msgs/msg/string.hpp>
#include <t/msg/literals.hpp>
#include <thread>

// The test writes this. It defines Random, a message type, and assigned(), a value of it.
#include "random_message.hpp"

using namespace std::chrono_literals;
using reprise::Trigger;
using t::msg::Literals;

static_assert(Literals::LEAST == INT64_MIN && Literals::MOST == UINT64_MAX && Literals::TENTH == 0.1f);
static_assert(Literals::EOF_ == 1 && Literals::YES);

class Probe : public reprise::Node {
 public:
  explicit Probe(reprise::Setup& node)
      : does_(node.params.text("does")),
        in_(node.input<Random>("in").depth(3).block_when_full().sample_every(2ms).optional()),
        out_(node.output<Random>("out")),
        literals_(node.output<Literals>("literals")),
        numbers_(node.output<std_msgs::msg::Float64MultiArray>("numbers")),
        text_(node.output<std_msgs::msg::String>("text")) {
    if (does_ == "params") read(node.params);
    node.trigger(does_ == "signal" ? Trigger::external([](reprise::Signal signal) { signal(); })
                                   : Trigger::every(10ms).throttled(1ms));
  }

  void tick(reprise::Tick& tick) override {
    std::printf("stray output, with no line end");
    if (does_ == "echo") {
      out_.publish(in_.get());
      out_.publish(assigned());
      assert((*in_ == assigned()) == (tick.step == 0));
    } else if (does_ == "defaults") {
      Literals literals;
      literals_.publish(literals);
      assert(literals.quoted == Literals::GREETING);
    } else if (does_ == "count") {
      history_.push_back(tick.random.next_int(1000));
      seen_["\xff"] = {history_.size() % 2 == 0, tick.random.next_double()};
      values_ = {history_.front() * 1.0, history_.back() * 1.0, *seen_["\xff"].second};
      tick.capture("counted");
    } else if (does_ == "throw") {
      throw std::out_of_range("too far");
    } else if (does_ == "thread") {
      std::thread([this] { text_.publish({}); }).join();
    } else if (does_ == "crash") {
      *nowhere_ = 1;
    } else if (does_ == "binary") {
      text_.publish({"\xc3("});
    }
    if (!values_.empty()) numbers_.publish({{}, values_});
    for (const std::string& text : texts_) text_.publish({text});
  }

  void save(reprise::StateWriter& out) const override { out.write(history_, seen_); }
  void restore(reprise::StateReader& in) override { in.read(history_, seen_); }

 private:
  void read(const reprise::Params& params) {
    values_ = params.numbers("list");
    values_.push_back(params.integer("count"));
    values_.push_back(params.flag("on", false) ? params.number("absent", 7) : 0);
    for (const reprise::Params& goal : params.groups("goals")) values_.push_back(goal.number("x"));
    texts_ = params.texts("texts");
    texts_.push_back(params.group("goals").names().back());
  }

  std::string does_;
  reprise::Input<Random> in_;
  reprise::Output<Random> out_;
  reprise::Output<Literals> literals_;
  reprise::Output<std_msgs::msg::Float64MultiArray> numbers_;
  reprise::Output<std_msgs::msg::String> text_;
  std::vector<double> values_;
  std::vector<std::string> texts_;
  std::deque<int> history_;
  std::map<std::string, std::pair<bool, std::optional<double>>> seen_;
  int* nowhere_ = nullptr;
};

REPRISE_NODE(Probe)
