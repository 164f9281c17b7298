export { mount } from "../pole/panel.js";
