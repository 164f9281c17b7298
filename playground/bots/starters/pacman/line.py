choose = lambda state: state.actions[state.tick // 20 % len(state.actions)]
