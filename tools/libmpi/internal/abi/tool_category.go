package abi

import "sync"

// A category lists the indices of its members.
type category struct {
	label
	controls, performance, events, categories []int
}

// The indices of the categories.
const (
	allCategory = iota
	settingsCategory
	trafficCategory
	matchingCategory
	registrationCategory
	eventsCategory
)

var categories = sync.OnceValue(func() []category {
	all := []category{
		allCategory:          {label: label{"tandem", "All that Tandem shows to tools."}},
		settingsCategory:     {label: label{"settings", "The settings, which MPI reads as it starts."}},
		trafficCategory:      {label: label{"traffic", "What the transports have carried, the library's own messages included."}},
		matchingCategory:     {label: label{"matching", "Receives and messages that wait for each other."}},
		registrationCategory: {label: label{"registration", "How the rdma and ofi transports register the program's buffers."}},
		eventsCategory:       {label: label{"events", "What the program's calls have caused."}},
	}
	for i := allCategory + 1; i < len(all); i++ {
		all[allCategory].categories = append(all[allCategory].categories, i)
	}
	for i := range controlVariables() {
		all[settingsCategory].controls = append(all[settingsCategory].controls, i)
	}
	for i, v := range performanceVariables() {
		all[v.category].performance = append(all[v.category].performance, i)
	}
	for i := range eventTypes {
		all[eventsCategory].events = append(all[eventsCategory].events, i)
	}
	return all
})

func categoryAt(i int) category {
	defer lockTools().Unlock()
	return indexed(categories(), i)
}

func mpiTCategoryGetNum() int {
	defer lockTools().Unlock()
	return len(categories())
}

// The categories never change.
func mpiTCategoryChanged() int {
	defer lockTools().Unlock()
	return 0
}

func mpiTCategoryGetIndex(name string) int {
	defer lockTools().Unlock()
	return indexOf(categories(), name)
}

func mpiTCategoryGetInfo(i int, name Addr, nameLength Ints, description Addr, descriptionLength Ints, controls, performance, children Addr) {
	c := categoryAt(i)
	giveText(c.name, name, nameLength)
	giveText(c.description, description, descriptionLength)
	give(controls, int32(len(c.controls)))
	give(performance, int32(len(c.performance)))
	give(children, int32(len(c.categories)))
}

func mpiTCategoryGetNumEvents(i int) int { return len(categoryAt(i).events) }

func giveIndices(indices []int, room int, to Ints) {
	failUnless(room >= 0, MPI_T_ERR_INVALID)
	to.write(indices[:min(room, len(indices))])
}

func mpiTCategoryGetCvars(i, room int, to Ints)  { giveIndices(categoryAt(i).controls, room, to) }
func mpiTCategoryGetPvars(i, room int, to Ints)  { giveIndices(categoryAt(i).performance, room, to) }
func mpiTCategoryGetEvents(i, room int, to Ints) { giveIndices(categoryAt(i).events, room, to) }

func mpiTCategoryGetCategories(i, room int, to Ints) { giveIndices(categoryAt(i).categories, room, to) }
