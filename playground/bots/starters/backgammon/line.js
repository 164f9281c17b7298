const choose = (state) => state.actions[0];
