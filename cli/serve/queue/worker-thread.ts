import { workerData } from "piscina";
import { consume, type Delivery } from "../../../lambdas/engine/feature.js";
import { FEATURES } from "../../../lambdas/features/index.js";
import { localServices, NO_QUEUE } from "../wiring.js";

const services = localServices(workerData, NO_QUEUE);

export default (delivery: Delivery): ReturnType<typeof consume> => consume(services, FEATURES, delivery);
