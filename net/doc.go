// Package net holds no code. Below it are the transports between nodes, and its
// tests hold them to their promises, alone and in whole jobs.
package net
