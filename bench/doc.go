// Package bench holds the benchmarks that set Tickwork beside its peers. It is a
// module of its own, so that the peers stay out of users' builds.
//
// In each Benchmark<Work>/impl=<name>, every implementation does the same work
// through its exported API, reports the time for one item as ns/item, and then
// checks its result. The command in table/ turns the output into ratios.
package bench
