import { byId, readJson } from "../../common/dom.js";
import { mount } from "./exhibit.js";

mount(byId("exhibit"), { options: readJson("options"), place: "alone" });
