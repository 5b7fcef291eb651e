<lldp><interface name='1/1/1'><chassis><id type='mac'>02:00</id><name>r0001-server01</name></chassis><port><id type='ifname'>nic2</id><descr>up</descr></port></interface></lldp>
