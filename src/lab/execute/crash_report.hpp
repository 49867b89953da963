#pragma once

#include "lab/config/timing_options.hpp"
#include "lab/execute/failure.hpp"

namespace navbench {

// While one lives, and where report_crashes() was called, a crash on its thread says which algorithm was at which
// query. It also leaves an empty file as a mark for the run that resumes, unless that name is empty.
class CrashReport {
 public:
  CrashReport(const TimingOptions& options, std::string mark_file);
  CrashReport(const CrashReport&) = delete;
  CrashReport& operator=(const CrashReport&) = delete;
  ~CrashReport();

  Activity* activity() { return &activity_; }
  // From a signal handler.
  void write_out() const;

 private:
  const TimingOptions& options_;
  std::string mark_file_;
  Activity activity_;
};

// For a program's main(). The signals still end the process.
void report_crashes();

}  // namespace navbench
