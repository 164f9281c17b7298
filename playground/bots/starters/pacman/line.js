const choose = (state) => state.actions[Math.floor(state.tick / 20) % state.actions.length];
