<system version="1"><cpu numaid="0">
<pci busid="b" class="0x060400" link_speed="32 GT/s" link_width="16">
<pci busid="g" class="0x030200"><gpu dev="0"><nvlink target="s" count="18" tclass="0x068000"/></gpu></pci>
<pci busid="h" class="0x030200"><gpu dev="1"><nvlink target="g" count="2"/></gpu></pci>
<pci busid="n" class="0x020700"><nic><net name="mlx5_0" speed="400000"/></nic></pci>
</pci><nic><net name="eth0"/></nic></cpu></system>
