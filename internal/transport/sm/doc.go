// Package sm is the transport between the ranks of one node.
//
// The node's ranks share one segment, in which each has an area of 2 MiB:
//
//   - a many-writer queue, which any neighbour may send to;
//   - fast boxes, single-writer rings that its busiest neighbours claim;
//   - cells, which it fills with whatever is too long for a record. The record
//     then says where the bytes are, and releasing it gives the cells back;
//   - bounce buffers, which do the same for up to 128 KiB of a message, and then
//     belong to its receiver.
//
// A long message goes through the cells in fragments, so that one core copies in
// while the other copies out. Endpoints can also reach their peer's memory
// directly, by cross-memory attach or by mapping its shared heap.
//
// # Guests
//
// A process of another world keeps its area in its own world's segment, which this
// rank maps as well. It gets a seat here, and then uses the same queue and boxes as
// any neighbour. So it costs no shared memory, and nothing in a poll.
//
// # Order
//
// A sender uses either the queue or its box, never both at once, and records
// each change in the queue. The receiver looks at a box only from the record
// that opens it, and empties it at the record that closes it. So messages stay
// in order with no sequence numbers, and an idle poll reads one line for the
// queue and one for each open box, however many ranks there are.
package sm
