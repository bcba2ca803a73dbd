// Package pmi is a client of PMI-1, the protocol through which a launcher tells
// ranks who they are and lets them exchange their addresses.
//
// It works with Tandem's launcher, Hydra, Slurm's pmi2 plugin and Flux, so it
// keeps to what the strictest of them accepts: one request at a time, in one
// write of under 1024 bytes, with values in hexadecimal.
package pmi
