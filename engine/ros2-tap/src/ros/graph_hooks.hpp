// What the other end of a subscription offers.
#pragma once

#include "handles.hpp"
#include "hook.hpp"

namespace reprise {

uint8_t policies_of(const rmw_qos_profile_t& qos);

// Once for each sender, logs the QoS that all of the topic's publishers offer.
void note_offered_qos(const Call& call, const Tapped& subscription, const std::string& sender);

}  // namespace reprise
