package main

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/tickwork/tickwork/relay"
)

// metrics serves the relay's measurements, and those of its process.
func metrics(server *relay.Server) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.CollectorFunc(func(out chan<- prometheus.Metric) { collect(server.Stats(), out) }),
	)
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

func collect(s relay.Stats, out chan<- prometheus.Metric) {
	add := func(kind prometheus.ValueType, name, help string, value int64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("tickwork_relay_"+name, help, nil, labels), kind, float64(value))
	}
	const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue
	in, sent := prometheus.Labels{"direction": "in"}, prometheus.Labels{"direction": "out"}
	add(gauge, "matches", "Matches in memory.", int64(s.Matches), nil)
	add(gauge, "connections", "Open connections.", int64(s.Connections), nil)
	add(counter, "commands_total", "Commands taken from players.", s.Commands, nil)
	add(counter, "states_total", "States given to peers who joined or were out of step.", s.States, nil)
	add(counter, "desyncs_total", "Times that a peer was found out of step.", s.Desyncs, nil)
	add(counter, "messages_total", "Messages.", s.MessagesIn, in)
	add(counter, "messages_total", "Messages.", s.MessagesOut, sent)
	add(counter, "bytes_total", "Bytes of messages, before compression.", s.BytesIn, in)
	add(counter, "bytes_total", "Bytes of messages, before compression.", s.BytesOut, sent)
	add(gauge, "tunnels", "Connections passed to or from other relays.", int64(s.Tunnels), nil)
	add(counter, "store_writes_total", "Writes to NATS.", s.Writes, nil)
	add(counter, "takeovers_total", "Matches restored from NATS.", s.Takeovers, nil)
	add(counter, "losses_total", "Matches let go because a write to NATS failed or came too late.", s.Losses, nil)
	for code, n := range s.Closed {
		add(counter, "closed_total", "Connections that the relay refused or ended.", n, prometheus.Labels{"code": code})
	}
}
