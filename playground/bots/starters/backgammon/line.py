choose = lambda state: state.actions[0]
