// What stops a job on a plan, counted from its own parts.
#pragma once

#include "failures/failure_domains.hpp"
#include "failures/job_media.hpp"
#include "failures/reliability_math.hpp"

namespace fabricbom::core {

/// Of the systems, the compute network, and a `dci` that joins it. Parts with the same place and rates are one cause.
Causes list_causes(const Plan& plan, const std::vector<FailureDomain>& domains, const JobMedia& media);

/// In words: "Transceiver in a leaf, facing hosts".
std::string_view title_of(const Cause& cause);
/// By their interruptions at typical rates.
Causes most_frequent_first(Causes causes, const ReliabilitySpec& spec);

/// The rate that stops are counted by: interruptions, or else outages, or else replacements.
std::pair<RateKind, Rate> stopping_rate(const FailureRates& rates);

/// Nothing if the systems and the compute network have no such class. With two compute fabrics it has the count of
/// both, and is as bad as the worse.
std::optional<FailureDomain> compute_class(const std::vector<FailureDomain>& domains, std::string_view name);

/// One for each network whose hosts have a second link that some one part takes too.
Warnings paper_redundancy(const Plan& plan, const std::vector<FailureDomain>& domains);

constexpr std::string_view single_point_code = "single-point-of-failure";

/// Names each room, feed and duct that cuts off GPUs outside itself, and each tray that does although the hosts have
/// two ways up. Nothing if there is none.
std::optional<Warning> single_points(const Plan& plan, const std::vector<FailureDomain>& domains);

}  // namespace fabricbom::core
